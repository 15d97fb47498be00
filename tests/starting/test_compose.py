"""No Docker engine is needed: Compose reads the file, and its commands run as plain processes."""

import json
import os
import re
import shutil
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest

from service.store import connect, keys
from tests.clients import Client
from tests.processes import BIN, Process, environment, free_port, program, wait_for
from tests.starting.machine import play_a_bot

ROOT = Path(__file__).parents[2]
ON_PATH = ("sh", "redis-server", "redis-cli")


def compose():
    docker = shutil.which("docker")
    if (
        docker
        and not subprocess.run([docker, "compose", "version"], capture_output=True).returncode
    ):
        return [docker, "compose"]
    return [program("docker-compose")]


@pytest.fixture
def config(tmp_path, monkeypatch):
    """The services as Compose understands them, away from any `.env` of the developer's."""
    shutil.copy(ROOT / "docker-compose.yml", tmp_path)
    monkeypatch.delenv("PUBLISH", raising=False)

    def read():
        command = [*compose(), "config", "--format", "json"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)["services"]

    return read


def published(services):
    return [
        (name, port["host_ip"], port["published"])
        for name, service in services.items()
        for port in service.get("ports", ())
    ]


def test_only_the_api_is_published_and_on_loopback(config):
    assert published(config()) == [("api", "127.0.0.1", "8000")]


def test_an_env_file_gives_the_address_and_the_settings(config, tmp_path):
    (tmp_path / ".env").write_text("PUBLISH=0.0.0.0:80\nRAMI_GUESTS=off\n")

    services = config()

    assert published(services) == [("api", "0.0.0.0", "80")]
    assert services["api"]["environment"]["RAMI_GUESTS"] == "off"


def test_nothing_runs_as_root(config):
    image_user = re.findall(r"^USER (\S+)", (ROOT / "Dockerfile").read_text(), re.M)[-1]

    users = {
        service.get("user", image_user if "build" in service else "root")
        for service in config().values()
    }

    assert users == {"redis", "10001"}


class Container(Process):
    """A service on this machine: its ports are free ones, and its volume is a folder."""

    def __init__(self, name, service, ports, folder):
        self._own_port, self._ports = ports.get(name), ports
        # Without a volume, what a container wrote goes with it.
        volumes = {volume["target"]: volume["source"] for volume in service.get("volumes", ())}
        self._folders = {
            target: folder / volumes.get(target, f"scratch-{id(self)}")
            for target in ("/data", "/archive")
        }
        for own in self._folders.values():
            own.mkdir(exist_ok=True)
        self._check = self._command(service["healthcheck"]["test"][1:])
        command = self._command(service["command"])
        if service["command"][0] == "redis-server":
            command += ["--bind", "127.0.0.1"]
        settings = {key: self._local(text) for key, text in service.get("environment", {}).items()}
        super().__init__(command, folder / f"{name}.log", RAMI_TEMPORARY="off", **settings)

    def is_healthy(self):
        return subprocess.run(self._check, env=environment(), capture_output=True).returncode == 0

    is_ready = is_healthy

    def _command(self, words):
        name, *args = words
        return [program(name) if name in ON_PATH else BIN / name, *map(self._local, args)]

    def _local(self, text):
        def address(match):
            return f"127.0.0.1:{self._ports.get(match[1], self._own_port)}"

        text = re.sub(r"([a-z]+):(?:6379|8000)\b", address, text.replace("$$", "$"))
        text = re.sub(r"(?<![\w:])(6379|8000)\b", str(self._own_port), text)
        text = re.sub(r"/(data|archive)(?![\w.])", lambda m: str(self._folders[m[0]]), text)
        return text.replace("0.0.0.0", "127.0.0.1").replace(" --dir ", " --bind 127.0.0.1 --dir ")


def test_its_commands_play_a_game_that_outlives_them_and_its_checks_tell_the_truth(
    config, tmp_path
):
    (tmp_path / ".env").write_text("RAMI_ARCHIVE_AFTER_SECONDS=0\nRAMI_DATA_DIR=for-rami-serve\n")
    services, ports = config(), {name: free_port() for name in ("store", "queue", "api")}
    client = Client.over_http(f"http://127.0.0.1:{ports['api']}")
    assert set(services) == {"store", "queue", "api", "worker"}

    def up(running, *names):
        return [running.enter_context(Container(n, services[n], ports, tmp_path)) for n in names]

    with ExitStack() as running:
        store, queue, api, worker = up(running, "store", "queue", "api", "worker")
        player, game = play_a_bot(client)
        export = player.get(f"/v1/games/{game['id']}/export").ok
        assert client.get("/readyz").ok["warnings"] == []
        with connect(f"redis://127.0.0.1:{ports['store']}") as redis:
            machine = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
            assert redis.info()["maxmemory"] == pytest.approx(machine / 2, rel=0.05)
            wait_for(lambda: not redis.exists(keys.log(game["id"])))

        worker.stop()
        wait_for(lambda: not worker.is_healthy())
        assert api.is_healthy()
        store.kill()
        assert (store.is_healthy(), api.is_healthy(), queue.is_healthy()) == (False, False, True)

    with ExitStack() as running:
        up(running, "store", "api")
        # The same signature shows that the signing key was kept too.
        assert player.get(f"/v1/games/{game['id']}/export").ok == export
