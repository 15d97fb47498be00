"""Real processes for tests. Each listens on loopback only, and ends with its `with` block."""

import json
import os
import random
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path

import pytest
import redis
import requests

from tests.clients import Client

BIN = Path(sys.executable).parent
os.environ["FLASK_SKIP_DOTENV"] = "1"  # A developer's own `.env` may name a store that matters.
# Container images often set this, and each of hundreds of processes would compile Rami anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def wait_for(condition, seconds=30, what=None):
    """The first truthy value that `condition` gives."""
    deadline, pause = time.monotonic() + seconds, 0.005
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what or condition}"
        time.sleep(pause)
        pause = min(pause * 1.5, 0.1)  # Asking takes CPU from whatever is being waited for.
    return value


def program(*names):
    """The path of a program. Without it a test is skipped, except in CI."""
    search = os.pathsep.join([os.environ["PATH"], "/usr/sbin"])
    for name in names:
        if path := shutil.which(name, path=search):
            return path
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not installed")


def _own_ports():
    """This pytest worker's share of the ports below those that the kernel hands out.

    No other test, and no outgoing connection, can take one before its server starts or restarts.
    """
    worker = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
    workers = int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", "1"))
    ports = list(range(20_000 + worker, 32_768, workers))
    random.SystemRandom().shuffle(ports)  # Another run on this machine has the same share.
    return cycle(ports)


_PORTS = _own_ports()


def free_port():
    for port in islice(_PORTS, 100):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise OSError("No port on 127.0.0.1 is free")


def environment(**settings):
    """The environment with these settings, and none of the developer's own."""
    inherited = {name: value for name, value in os.environ.items() if name[:5].upper() != "RAMI_"}
    if "RAMI_REDIS_URL" in settings:  # Most tests' own Redis keeps nothing, which is faster.
        inherited["RAMI_TEMPORARY"] = "on"
    return inherited | {name: str(value) for name, value in settings.items()}


def run_rami(*args, **settings):
    command = [BIN / "rami", *map(str, args)]
    env = environment(**settings)
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=120)


def is_alive(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True)
    return state.returncode == 0 and not state.stdout.strip().startswith("Z")


class Process:
    def __init__(self, command, log_file, **settings):
        self.command, self.settings = [str(part) for part in command], settings
        self.log_file = Path(log_file)
        self.log_file.parent.mkdir(parents=True, exist_ok=True)
        self.process = None

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.stop()
            raise

    def __exit__(self, *_):
        self.stop()

    @property
    def pid(self):
        return self.process.pid

    @property
    def log(self):
        return self.log_file.read_text(errors="replace")

    def start(self):
        with self.log_file.open("a") as log:
            self._logged_before = len(self.log)
            self.process = subprocess.Popen(
                self.command,
                env=environment(**self.settings),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        wait_for(lambda: self.process.poll() is not None or self.is_ready(), 60, self.command)
        assert self.process.poll() is None, self.log
        return self

    def is_ready(self):
        return True

    def kill(self):
        """`kill -9` the process and its group."""
        if self.process.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(self.pid, signal.SIGKILL)
            self.process.wait()

    def stop(self):
        if self.process:
            self.process.terminate()
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(20)
            self.kill()


class RedisServer(Process):
    def __init__(self, folder, *options, server=None):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.client = redis.Redis.from_url(self.url, socket_timeout=5, protocol=2)
        command = [server or program("redis-server", "valkey-server"), "--bind", "127.0.0.1"]
        command += ["--port", self.port, "--dir", folder, "--save", "", *options]
        super().__init__(command, Path(folder) / "redis.log")

    def is_ready(self):
        with suppress(redis.RedisError):
            return self.client.ping()


DURABLE = ("--appendonly", "yes", "--appendfsync", "always")


class _Server(Process):
    """A `rami` command that prints its address."""

    def is_ready(self):
        if found := re.search(r"is at (http://\S+)", self.log[self._logged_before :]):
            self.url = found[1]
            self.client = Client.over_http(self.url)
            with suppress(requests.RequestException):
                return self.client.get("/healthz").status == 200
        return False

    def rami(self, *args):
        """Run another `rami` command on the same store."""
        return run_rami(*args, **self.settings)

    def portal(self, name="Acme", webhook_url=""):
        """A client with a new portal's key. `.made` is what the command printed."""
        done = self.rami("portal", "create", name, "--webhook-url", webhook_url, "--json")
        assert done.returncode == 0, done.stderr
        made = json.loads(done.stdout)
        client = self.client.with_token(made["key"], made["id"])
        client.made = made
        return client


class Api(_Server):
    def __init__(self, folder, redis_url, *args, port=0, **settings):
        command = [BIN / "rami", "api", "--port", port, *args]
        settings = {"RAMI_REDIS_URL": redis_url, "RAMI_DATA_DIR": folder, **settings}
        super().__init__(command, Path(folder) / f"api-{id(self)}.log", **settings)


class Worker(Process):
    def __init__(self, folder, redis_url, **settings):
        log_file = Path(folder) / f"worker-{id(self)}.log"
        super().__init__([BIN / "rami-worker"], log_file, RAMI_REDIS_URL=redis_url, **settings)


class Rami(_Server):
    """`rami serve`, as in `with Rami(tmp_path, RAMI_GUESTS="off") as rami`."""

    def __init__(self, folder, *args, port=0, **settings):
        self.data_dir = Path(folder) / "data"
        command = [BIN / "rami", "serve", "--port", port, *args]
        super().__init__(
            command, Path(folder) / "serve.log", RAMI_DATA_DIR=self.data_dir, **settings
        )

    def children(self):
        """The pid of each child, by name: store, queue, api, worker-1."""
        pids = {file.stem: file.read_text() for file in (self.data_dir / "run").glob("*.pid")}
        return {name: int(pid) for name, pid in pids.items() if pid}
