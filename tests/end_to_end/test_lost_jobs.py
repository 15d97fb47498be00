import sys

import pytest

from tests.processes import Api, Process, RedisServer, Worker, wait_for

#: A worker whose `normal` bot says that it has begun, and then thinks for ever.
STUCK_WORKER = """
import time
from service.bots import BOTS
from workers.main import main

def think(_):
    print("thinking", flush=True)
    time.sleep(600)

BOTS["normal"] = think
main([])
"""


@pytest.fixture
def server(tmp_path):
    with RedisServer(tmp_path) as running:
        yield running


@pytest.fixture
def bots_turn(tmp_path, server):
    """Brings a game to a bot's turn, and gives a way to wait for its next events."""
    with Api(tmp_path, server.url) as api:
        player = api.client.player()
        game = player.create(3, bots=["normal"], options={"bot_delay_ms": 0})
        card = player.move(game, "draw", pile="stock").ok["you"]["drawn"]
        game = player.move(game, "discard", card=card).ok
        yield lambda: player.events(game, f"?after={game['version']}&wait=30")


def stuck_worker(folder, server):
    command = [sys.executable, "-c", STUCK_WORKER]
    return Process(command, folder / "stuck.log", RAMI_REDIS_URL=server.url)


def test_a_game_goes_on_when_its_worker_is_killed_mid_job(tmp_path, server, bots_turn):
    with stuck_worker(tmp_path, server) as worker:
        wait_for(lambda: "thinking" in worker.log)
        worker.kill()

    with Worker(tmp_path, server.url):
        assert [event["type"] for event in bots_turn()][:2] == ["drew", "discarded"]


def test_a_game_goes_on_when_the_queue_is_emptied(tmp_path, server, bots_turn):
    server.client.set("rq:suspended", 1)
    with Worker(tmp_path, server.url):
        wait_for(lambda: server.client.llen("rq:queue:rami-turns"))

        server.client.delete(*server.client.keys("rq:*"))

        assert [event["type"] for event in bots_turn()][:2] == ["drew", "discarded"]


def test_a_bot_that_overruns_is_replaced_by_the_neutral_move(tmp_path, server, bots_turn):
    with stuck_worker(tmp_path, server) as worker:
        drew, discarded = bots_turn()

    assert (drew["data"]["pile"], discarded["type"]) == ("stock", "discarded")
    assert "JobTimeoutException" in worker.log
