"""The Redis that `rami serve` starts when it is given none."""

import shutil
import socket
import tempfile
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import quote

import click

from service.cli.api import python_module
from service.cli.supervisor import Child, Supervisor
from service.settings import StartupError
from service.store import STORE_ERRORS, connect

HOW_TO_GET_REDIS = (
    "Install Redis 7 or later (`apt install redis-server`, `dnf install valkey` or"
    " `brew install redis`), or set RAMI_REDIS_URL."
)

#: Unix sockets' paths are limited to about this.
_LONGEST_SOCKET_FOLDER = 85


def start_private_redis(
    supervisor: Supervisor, data_dir: Path, exits: ExitStack
) -> tuple[str, str]:
    """Start the store and the queue, and return their URLs."""
    program = shutil.which("redis-server") or shutil.which("valkey-server")
    folder = data_dir.absolute() / "redis"
    if program is None:
        url = _start_fake(supervisor, folder)
        return url, url
    folder.mkdir(mode=0o700, exist_ok=True)
    sockets = data_dir.absolute() / "run"
    if len(bytes(sockets)) > _LONGEST_SOCKET_FOLDER:
        sockets = Path(exits.enter_context(tempfile.TemporaryDirectory(prefix="rami-")))

    def start(name: str, *options: str) -> str:
        path, log_file = sockets / f"{name}.sock", folder / f"{name}.log"
        command = [program, "--port", "0", "--unixsocket", str(path), "--unixsocketperm", "700"]
        command += ["--dir", str(folder), "--logfile", str(log_file), "--save", ""]
        command += ["--maxmemory-policy", "noeviction", *options]
        child = supervisor.start(name, command, is_store=True)
        return _once_ready(supervisor, child, f"unix://{quote(str(path))}", f"See {log_file}.")

    store_url = start("store", "--appendonly", "yes", "--appendfsync", "always")
    # The queue is disposable. Sharing the store would cost each job a dozen disk writes.
    return store_url, start("queue", "--dbfilename", "queue.rdb")


def _start_fake(supervisor: Supervisor, folder: Path) -> str:
    if (folder / "appendonlydir").exists():
        raise StartupError(f"{folder.parent} holds games, which need Redis. {HOW_TO_GET_REDIS}")
    warning = f"WARNING: there is no Redis here, so NOTHING WILL BE KEPT. {HOW_TO_GET_REDIS}"
    click.secho(warning, fg="yellow", bold=True, err=True)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = python_module("service.cli.fake_redis", str(port))
    child = supervisor.start("store", command, is_store=True)
    return _once_ready(supervisor, child, f"redis://127.0.0.1:{port}", HOW_TO_GET_REDIS)


def _once_ready(supervisor: Supervisor, child: Child, url: str, advice: str) -> str:
    def answers() -> bool:
        try:
            return bool(redis.ping())
        except STORE_ERRORS:
            return False

    with connect(url) as redis:
        supervisor.wait_until(answers, child, advice)
    return url
