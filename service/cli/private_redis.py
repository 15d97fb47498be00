"""The Redis that `rami serve` starts when it is given none."""

import re
import shutil
import socket
import subprocess
import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from service.cli.api import python_module
from service.cli.append_only_files import AppendOnlyFiles
from service.cli.supervisor import Child, Supervisor
from service.runtime import memory
from service.runtime.settings import SERVED_FOLDER_FILE, STORE_URL_FILE, Settings, StartupError
from service.store import STORE_ERRORS, connect
from service.store.client.loading import is_loading
from service.store.operations.health import OLDEST_REDIS, OR_ACCEPT_THE_LOSS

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
    #: The store answers before it has loaded its files, and can still fail to.
    wait_until_loaded: Callable[[], None] = lambda: None


def start_private_redis(supervisor: Supervisor, settings: Settings, exits: ExitStack) -> Servers:
    """Start the store and the queue, and leave the store's URL where other commands look."""
    data_dir = settings.data_dir
    folder = data_dir.absolute() / "redis"
    if program := _find_redis(AppendOnlyFiles(folder)):
        # The other half is for Rami's processes, and for the fork that rewrites Redis's files.
        megabytes = settings.store_memory_mb or memory.limit_in_bytes() // 2 // 2**20
        sockets = _socket_folder(data_dir, exits)
        servers = _start_real(supervisor, program, folder, sockets, megabytes)
    elif AppendOnlyFiles(folder).exist():
        raise StartupError(f"{data_dir} holds games, which need Redis. {HOW_TO_GET_REDIS}")
    elif not settings.temporary:
        raise StartupError(
            f"Without Redis no game is kept. {HOW_TO_GET_REDIS} {OR_ACCEPT_THE_LOSS}"
        )
    else:
        servers = _start_fake(supervisor)
    url_file = data_dir / STORE_URL_FILE
    url_file.write_text(servers.store_url)
    (data_dir / SERVED_FOLDER_FILE).write_bytes(bytes(data_dir.resolve()))
    exits.callback(url_file.unlink, missing_ok=True)
    return servers


def _find_redis(files: AppendOnlyFiles) -> str | None:
    """Where both are installed, the one that wrote the files: the other may not read them."""
    names = ["redis-server", "valkey-server"]
    for program in filter(None, map(shutil.which, names[::-1] if files.are_valkeys() else names)):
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


def _start_real(
    supervisor: Supervisor, program: str, folder: Path, sockets: Path, megabytes: int
) -> Servers:
    def start(name: str, *options: str, hint: str = "") -> _Started:
        path, log_file = sockets / f"{name}.sock", folder / f"{name}.log"
        command = [program, "--port", "0", "--unixsocket", str(path), "--unixsocketperm", "700"]
        command += ["--dir", str(folder), "--logfile", str(log_file), "--save", ""]
        command += ["--maxmemory-policy", "noeviction", *options]
        child = supervisor.start(name, command, is_store=True)
        started = _Started(
            supervisor, child, f"unix://{quote(str(path))}", f"{hint}See {log_file}."
        )
        started.wait(while_loading=False)
        return started

    folder.mkdir(mode=0o700, exist_ok=True)
    files = AppendOnlyFiles(folder)
    files.trim_zeros()
    is_foreign = files.are_valkeys() and Path(program).name != "valkey-server"
    hint = "Valkey wrote this data folder: put valkey-server on PATH. " if is_foreign else ""
    durable = ("--appendonly", "yes", "--appendfsync", "always")
    store = start("store", *durable, "--maxmemory", f"{megabytes}mb", hint=hint)
    # The queue is disposable. Sharing the store would cost each job a dozen disk writes.
    queue = start("queue", "--dbfilename", "queue.rdb")
    return Servers(store.url, queue.url, wait_until_loaded=store.wait)


def _start_fake(supervisor: Supervisor) -> Servers:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = python_module("service.cli.fake_redis", str(port))
    child, url = supervisor.start("store", command, is_store=True), f"redis://127.0.0.1:{port}"
    _Started(supervisor, child, url, HOW_TO_GET_REDIS).wait()
    return Servers(url, url, is_fake=True)


class _Started(NamedTuple):
    supervisor: Supervisor
    child: Child
    url: str
    #: What to do if it ends before it is ready.
    advice: str

    def wait(self, *, while_loading: bool = True) -> None:
        def answers() -> bool:
            try:
                return not (is_loading(redis) and while_loading)
            except STORE_ERRORS:
                return False

        with connect(self.url) as redis:
            self.supervisor.wait_until(answers, self.child, self.advice)
