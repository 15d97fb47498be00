import os
import signal
from contextlib import suppress

import pytest
import requests

from tests.clients import play_to_the_end
from tests.processes import Process, Rami, free_port, is_alive, program, wait_for
from tests.starting.machine import play_a_bot

pytestmark = pytest.mark.usefixtures("real_redis")

CHILDREN = ("store", "queue", "api", "worker-1")
#: So that no lucky draw ends a round.
MANUAL = {"declare": "manual"}


def is_ready(client):
    with suppress(requests.RequestException):
        return client.get("/readyz").status == 200


def pass_the_turn(player, game):
    card = player.move(game, "draw", pile="stock").ok["you"]["drawn"]
    return player.move(game, "discard", card=card).ok


def test_each_child_that_dies_is_restarted_and_play_goes_on(tmp_path):
    with Rami(tmp_path) as rami:
        player = rami.client.player()
        game = player.create(2, bots=["normal"], options={"bot_delay_ms": 0})

        for name in CHILDREN:
            dead = rami.children()[name]
            os.kill(dead, signal.SIGKILL)
            wait_for(lambda name=name, dead=dead: rami.children().get(name, dead) != dead)
            wait_for(lambda: is_ready(rami.client))
            assert f"The {name} process ended" in rami.log

        assert play_to_the_end(game, player)["result"]["reason"] in ("points", "stalemate")


def test_a_restart_that_fails_is_tried_again(tmp_path, programs, real_redis):
    link = programs / "redis-server"
    link.symlink_to(real_redis)
    with Rami(tmp_path, "--temporary", PATH=programs) as rami:
        link.unlink()  # As in the middle of an upgrade.
        os.kill(rami.children()["store"], signal.SIGKILL)
        wait_for(lambda: "Cannot restart the store process" in rami.log)

        link.symlink_to(real_redis)

        wait_for(lambda: is_ready(rami.client))
        play_a_bot(rami.client)


@pytest.mark.parametrize("victims", [(), ("store", "api"), CHILDREN], ids=["alone", "some", "all"])
def test_after_the_supervisor_is_killed_a_new_one_resumes_games_bots_and_clocks(tmp_path, victims):
    program("ps")
    with Rami(tmp_path, port=free_port()) as rami:
        old = rami.children()
        # Frozen, so that the bot's turn and the timeout are still to do after the crash.
        os.killpg(old["worker-1"], signal.SIGSTOP)
        first, second = rami.client.player(), rami.client.player()
        with_bot = first.create(3, bots=["normal"], options={"bot_delay_ms": 0, **MANUAL})
        with_bot = pass_the_turn(first, with_bot)
        timed = second.accept(first.create(3, options={"turn_seconds": 1}))
        untouched = pass_the_turn(first, second.accept(first.create(3, options=MANUAL)))
        history, keys = first.events(untouched), first.get("/v1/signing-keys").ok

        rami.kill()
        for name in victims:
            os.killpg(old[name], signal.SIGKILL)
        rami.start()

        assert not any(map(is_alive, old.values()))
        assert first.get("/v1/signing-keys").ok == keys
        assert first.events(untouched) == history
        assert pass_the_turn(second, untouched)["version"] > untouched["version"]
        assert first.events(with_bot, f"?after={with_bot['version']}&wait=30")[0]["type"] == "drew"
        assert first.events(timed, f"?after={timed['version']}&wait=30")[0]["type"] == "timed_out"


def test_a_pid_file_left_by_a_power_cut_kills_no_stranger(tmp_path):
    run_dir = tmp_path / "data" / "run"
    run_dir.mkdir(parents=True)
    with Process(["sleep", 600], tmp_path / "stranger.log") as stranger:
        (run_dir / "api.pid").write_text(str(stranger.pid))

        with Rami(tmp_path):
            assert stranger.process.poll() is None
