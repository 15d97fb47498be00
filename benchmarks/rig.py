"""The back end under test: Redis, one API process and one worker, all on one core. Linux only."""

import os
import platform
import sysconfig
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.processes import Api, RedisServer, Worker, wait_for
from tests.releases import RELEASE_1_1, unpack

SERVER_CORE, CLIENT_CORE = sorted(os.sched_getaffinity(0))[:2]

#: Limits stay on, so that their cost is counted, but out of the load's reach.
SETTINGS = {
    f"RAMI_{limit}": 10**6
    for limit in (
        "PLAYER_REQUESTS_PER_MINUTE",
        "GUESTS_PER_HOUR",
        "TABLES_PER_HOUR",
        "ADDRESS_TABLES_PER_HOUR",
    )
}

CHECKOUT = Path(__file__).parent.parent


@dataclass
class Rig:
    redis: RedisServer
    api: Api
    worker: Worker

    @property
    def port(self) -> int:
        return int(self.api.url.rpartition(":")[2])

    def cpu_seconds(self) -> dict[str, float]:
        return {name: sum(map(_cpu_seconds, pids)) for name, pids in self._pids().items()}

    def resident_bytes(self) -> dict[str, int]:
        return {name: sum(map(_resident_bytes, pids)) for name, pids in self._pids().items()}

    def _pids(self) -> dict[str, list[int]]:
        return {name: _family(process.pid) for name, process in vars(self).items()}


@contextmanager
def release_1_1() -> Iterator[Path]:
    """Its source, from git's history."""
    with tempfile.TemporaryDirectory() as folder:
        unpack(RELEASE_1_1, folder)
        yield Path(folder)


@contextmanager
def running(source: Path = CHECKOUT, replicated: bool = False) -> Iterator[Rig]:
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        with on_server_core():
            options = ("--appendonly", "yes", "--appendfsync", "everysec")
            redis = stack.enter_context(RedisServer(folder, *options))
            if replicated:  # It stands for another host, so its CPU is not counted.
                redis.client.config_set("repl-diskless-sync-delay", 0)
                following = ("--replicaof", "127.0.0.1", redis.port)
                stack.enter_context(RedisServer(Path(folder, "replica"), *options, *following))
                wait_for(lambda: redis.client.wait(1, 100))
            api = stack.enter_context(Api(folder, redis.url, PYTHONPATH=source, **SETTINGS))
            worker = stack.enter_context(Worker(folder, redis.url, PYTHONPATH=source))
        wait_for(lambda: api.client.get("/readyz").ok["workers"])
        yield Rig(redis, api, worker)


@contextmanager
def on_server_core() -> Iterator[None]:
    """Processes started inside inherit the server's core. This one then moves to the other."""
    os.sched_setaffinity(0, {SERVER_CORE})
    try:
        yield
    finally:
        os.sched_setaffinity(0, {CLIENT_CORE})


def hardware() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    names = (line.partition(": ")[2] for line in lines if line.startswith("model name"))
    flags = (
        f"{sysconfig.get_config_var('CONFIG_ARGS')} {sysconfig.get_config_var('PY_CFLAGS_NODIST')}"
    )
    build = (
        "with PGO" if "enable-optimizations" in flags or "profile-use" in flags else "without PGO"
    )
    return f"{next(names, platform.machine())}, Python {platform.python_version()} {build}"


def percentile(values: list[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]


def _family(pid: int) -> list[int]:
    stats = {int(path.name): _stat(int(path.name)) for path in Path("/proc").glob("[0-9]*")}
    return [pid, *(other for other, stat in stats.items() if stat and int(stat[1]) == pid)]


def _stat(pid: int) -> list[str]:
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].split()
    except OSError:
        return []


def _cpu_seconds(pid: int) -> float:
    """User and system time, with that of children that have ended."""
    return sum(map(int, _stat(pid)[11:15])) / os.sysconf("SC_CLK_TCK")


def _resident_bytes(pid: int) -> int:
    return sum(map(int, _stat(pid)[21:22])) * os.sysconf("SC_PAGE_SIZE")
