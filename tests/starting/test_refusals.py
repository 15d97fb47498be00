"""What stops a start gets one line, with no password in it."""

import socket
import subprocess

import pytest

from tests.processes import BIN, Rami, RedisServer, environment, free_port
from tests.starting.machine import play_a_bot, write_program

SERVE, API, WORKER = "rami serve --port 0", "rami api --port 0", "rami-worker"


@pytest.fixture
def refusal(tmp_path):
    def run(command, **settings):
        name, *args = command.split()
        env = environment(**{"RAMI_DATA_DIR": tmp_path / "data", **settings})
        with subprocess.Popen(
            [BIN / name, *args], env=env, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        ) as process:
            try:
                output, errors = process.communicate(timeout=60)
            finally:
                process.terminate()
        assert (process.returncode, output) == (1, ""), errors
        assert len(errors.splitlines()) == 1, errors
        assert "sesame" not in errors
        return errors

    return run


@pytest.mark.parametrize("command", ["rami serve", "rami api"])
def test_a_busy_port(refusal, command):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]

        assert f"Port {port} is in use" in refusal(f"{command} --port {port}")


@pytest.mark.parametrize("command", [SERVE, API, WORKER])
def test_a_bad_setting(refusal, command):
    assert "RAMI_GUESTS must be on or off, not 'maybe'" in refusal(command, RAMI_GUESTS="maybe")


@pytest.mark.parametrize(
    "url",
    [
        "http://:sesame@127.0.0.1:{port}",
        "redis://:sesame@127.0.0.1:port",
        "redis://:open/sesame@127.0.0.1:{port}",
        "redis://:sesame@127.0.0.1:{port}?foo=1",
    ],
)
def test_a_bad_redis_url(refusal, url):
    assert "RAMI_REDIS_URL must" in refusal(SERVE, RAMI_REDIS_URL=url.format(port=free_port()))


@pytest.mark.parametrize("command", [SERVE, API, WORKER])
def test_an_unreachable_redis(refusal, command):
    port = free_port()

    line = refusal(command, RAMI_REDIS_URL=f"redis://:sesame@127.0.0.1:{port}")

    assert "Cannot reach Redis (RAMI_REDIS_URL)" in line
    assert f"127.0.0.1:{port}" in line


def test_an_unreachable_queue(refusal, real_redis, tmp_path):
    line = refusal(SERVE, RAMI_QUEUE_URL=f"redis://:sesame@127.0.0.1:{free_port()}")

    assert "Cannot reach Redis (RAMI_QUEUE_URL)" in line
    assert not list(tmp_path.glob("data/run/*.pid"))


def test_a_wrong_password_is_refused_and_the_right_one_is_never_logged(refusal, tmp_path):
    with RedisServer(tmp_path / "redis") as redis:
        redis.client.config_set("requirepass", "open/sesame")
        address = f"127.0.0.1:{redis.port}"

        wrong = refusal(SERVE, RAMI_REDIS_URL=f"redis://:shut-sesame@{address}")
        with Rami(tmp_path, RAMI_REDIS_URL=f"redis://:open%2Fsesame@{address}") as rami:
            play_a_bot(rami.client)
            assert set(rami.children()) == {"api", "worker-1"}

    assert "invalid username-password pair" in wrong
    assert "sesame" not in rami.log


@pytest.mark.parametrize("command", [SERVE, API, WORKER])
def test_a_stock_redis_is_refused_and_left_untouched(refusal, command, tmp_path):
    with RedisServer(tmp_path / "redis") as redis:
        line = refusal(command, RAMI_REDIS_URL=redis.url, RAMI_TEMPORARY="")

        assert redis.client.dbsize() == 0
    assert "config set appendonly yes" in line
    assert "RAMI_TEMPORARY=on" in line


def test_no_redis_at_all(refusal, programs):
    line = refusal(SERVE, PATH=programs)

    assert "apt install redis-server" in line
    assert "--temporary" in line


def test_a_role_that_has_no_redis(refusal):
    assert "Set RAMI_REDIS_URL, or start `rami serve`" in refusal(WORKER)


def test_a_second_serve_on_one_folder_leaves_the_first_alone(refusal, live):
    children = live.children()

    assert "Another `rami serve` is using" in refusal(SERVE, RAMI_DATA_DIR=live.data_dir)
    assert live.children() == children
    assert live.rami("portal", "list").returncode == 0


@pytest.mark.parametrize("name", ["data", "data/redis", "data/signing-keys.json"])
def test_a_stray_file_in_the_way(refusal, real_redis, tmp_path, name):
    stray = tmp_path / name
    stray.parent.mkdir(exist_ok=True)
    stray.write_text("a shopping list")

    assert str(stray) in refusal(SERVE)
    assert stray.read_text() == "a shopping list"


def test_a_redis_that_does_not_start(refusal, programs):
    write_program(programs / "redis-server", '[ "$1" = --version ] && echo "Redis server v=7.0.0"')

    line = refusal(SERVE, PATH=programs)

    assert "The store process did not start" in line
    assert "redis/store.log" in line


def test_a_folder_that_holds_games_is_not_served_without_redis(
    refusal, real_redis, programs, tmp_path
):
    with Rami(tmp_path) as rami:
        rami.client.player().create(1, bots=["easy"])

    line = refusal(SERVE, PATH=programs)

    assert "holds games" in line
    assert "apt install redis-server" in line
