import os
import stat
import sys
from pathlib import Path

import pytest

from service.runtime import memory
from service.store import connect
from tests.clients import play_to_the_end
from tests.processes import Rami, program, wait_for
from tests.starting.machine import play_a_bot, write_program


def test_the_private_redis_is_durable_and_closed_to_others(real_redis, live):
    with connect((live.data_dir / "store.url").read_text()) as redis:
        config = redis.config_get("port", "appendonly", "appendfsync", "maxmemory-policy")
        assert redis.info()["maxmemory"] == pytest.approx(memory.limit_in_bytes() / 2, abs=2**20)
        socket_file = Path(redis.config_get("unixsocket")["unixsocket"])

    assert config == {
        "port": "0",
        "appendonly": "yes",
        "appendfsync": "always",
        "maxmemory-policy": "noeviction",
    }
    for private in (socket_file, live.data_dir / "redis", live.data_dir / "signing-keys.json"):
        assert stat.S_IMODE(private.stat().st_mode) & 0o077 == 0


def test_the_memory_limit_of_a_container_or_a_unit_counts(tmp_path):
    files = {
        "proc/self/cgroup": "0::/school.slice/rami.service\n",
        "sys/fs/cgroup/school.slice/memory.max": "300000000\n",
        "sys/fs/cgroup/school.slice/rami.service/memory.max": "max\n",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)

    assert memory.limit_in_bytes(tmp_path) == 300_000_000


@pytest.mark.parametrize(
    "name",
    [
        pytest.param('Léa\'s "#1" 50%41?', id="odd"),
        pytest.param("/".join(["données de jeu 🦎"] * 12), id="long"),
        pytest.param(
            os.fsdecode(b"caf\xe9"),
            id="latin",
            marks=pytest.mark.skipif(sys.platform == "darwin", reason="macOS takes only UTF-8"),
        ),
    ],
)
def test_any_data_folder_keeps_its_games(real_redis, tmp_path_factory, name):
    with Rami(tmp_path_factory.mktemp("d") / name) as rami:
        player = rami.client.player()
        game = player.create(2)

        rami.stop()
        rami.start()

        assert player.via(rami.client).game(game)["hash"] == game["hash"]
        assert rami.rami("portal", "list").returncode == 0


def test_several_processes_and_workers_run_on_valkey(tmp_path, programs):
    (programs / "valkey-server").symlink_to(program("valkey-server"))
    write_program(programs / "redis-server", "echo 'Redis server v=6.0.16 sha=00000000:0'")

    with Rami(tmp_path, "--processes", 2, "--workers", 2, PATH=programs) as rami:
        play_a_bot(rami.client)
        wait_for(lambda: rami.client.get("/readyz").ok["workers"] == 2)

        assert rami.client.get("/readyz").ok["store"]["durability"] == "always"


def test_a_temporary_server_needs_no_redis_for_bots_streams_and_clocks(tmp_path, programs):
    with Rami(tmp_path, "--temporary", PATH=programs) as rami:
        assert "NOTHING WILL BE KEPT" in rami.log
        assert "apt install redis-server" in rami.log
        player, friend = rami.client.player(), rami.client.player()
        timed = friend.accept(player.create(3, options={"turn_seconds": 1}))
        game = player.create(2, bots=["normal", "easy"], options={"bot_delay_ms": 0})

        with player.stream(game) as stream:
            game = play_to_the_end(game, player)
            pushed = stream.events_up_to(game["version"])

        assert [event["version"] for event in pushed] == list(range(1, game["version"] + 1))
        assert player.get(f"/v1/games/{game['id']}/export").ok["signature"]
        assert player.events(timed, f"?after={timed['version']}&wait=30")[0]["type"] == "timed_out"
        assert rami.client.get("/readyz").ok["store"]["durability"] == "none"
        assert rami.portal().player(external_id="7").id

    assert '"level":"error"' not in rami.log
    assert not (rami.data_dir / "redis").exists()
    assert not (rami.data_dir / "archive.sqlite3").exists()
