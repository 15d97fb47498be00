"""The Redis that `rami serve` starts when it is given none."""

import re
import shutil
import socket
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from service.cli.api import python_module
from service.cli.supervisor import Child, Supervisor
from service.runtime.settings import STORE_URL_FILE, StartupError
from service.store import STORE_ERRORS, connect
from service.store.health import OLDEST_REDIS

HOW_TO_GET_REDIS = (
    f"Install Redis {OLDEST_REDIS} or later (`apt install redis-server`, `dnf install valkey` or"
    " `brew install redis`), or set RAMI_REDIS_URL."
)

#: Unix sockets' paths are limited to about this.
_LONGEST_SOCKET_FOLDER = 85


class Servers(NamedTuple):
    store_url: str
    queue_url: str
    is_fake: bool = False


def start_private_redis(supervisor: Supervisor, data_dir: Path, exits: ExitStack) -> Servers:
    """Start the store and the queue, and leave the store's URL where other commands look."""
    folder = data_dir.absolute() / "redis"
    if program := _find_redis():
        servers = _start_real(supervisor, program, folder, _socket_folder(data_dir, exits))
    else:
        servers = _start_fake(supervisor, folder)
    url_file = data_dir / STORE_URL_FILE
    url_file.write_text(servers.store_url)
    exits.callback(url_file.unlink, missing_ok=True)
    return servers


def _find_redis() -> str | None:
    for program in filter(None, map(shutil.which, ("redis-server", "valkey-server"))):
        answer = subprocess.run([program, "--version"], capture_output=True).stdout
        if (version := re.search(rb" v=(\d+)\.", answer)) and int(version[1]) >= OLDEST_REDIS:
            return program
    return None


def _socket_folder(data_dir: Path, exits: ExitStack) -> Path:
    def fits(folder: Path) -> bool:
        # A name that is not UTF-8 would not come back whole from a URL.
        return len(bytes(folder)) <= _LONGEST_SOCKET_FOLDER and str(folder).isprintable()

    if fits(folder := data_dir.absolute() / "run"):
        return folder
    parent = None if fits(Path(tempfile.gettempdir(), "rami-12345678")) else "/tmp"
    return Path(exits.enter_context(tempfile.TemporaryDirectory(prefix="rami-", dir=parent)))


def _start_real(supervisor: Supervisor, program: str, folder: Path, sockets: Path) -> Servers:
    def start(name: str, *options: str) -> str:
        path, log_file = sockets / f"{name}.sock", folder / f"{name}.log"
        command = [program, "--port", "0", "--unixsocket", str(path), "--unixsocketperm", "700"]
        command += ["--dir", str(folder), "--logfile", str(log_file), "--save", ""]
        command += ["--maxmemory-policy", "noeviction", *options]
        child = supervisor.start(name, command, is_store=True)
        return _once_ready(supervisor, child, f"unix://{quote(str(path))}", f"See {log_file}.")

    folder.mkdir(mode=0o700, exist_ok=True)
    store_url = start("store", "--appendonly", "yes", "--appendfsync", "always")
    # The queue is disposable. Sharing the store would cost each job a dozen disk writes.
    return Servers(store_url, start("queue", "--dbfilename", "queue.rdb"))


def _start_fake(supervisor: Supervisor, folder: Path) -> Servers:
    if (folder / "appendonlydir").exists():
        raise StartupError(f"{folder.parent} holds games, which need Redis. {HOW_TO_GET_REDIS}")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = python_module("service.cli.fake_redis", str(port))
    child = supervisor.start("store", command, is_store=True)
    url = _once_ready(supervisor, child, f"redis://127.0.0.1:{port}", HOW_TO_GET_REDIS)
    return Servers(url, url, is_fake=True)


def _once_ready(supervisor: Supervisor, child: Child, url: str, advice: str) -> str:
    def answers() -> bool:
        try:
            return bool(redis.ping())
        except STORE_ERRORS:
            return False

    with connect(url) as redis:
        supervisor.wait_until(answers, child, advice)
    return url
