import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from redis.exceptions import TimeoutError

from benchmarks.chaos.faults import APPEND, WRITTEN
from benchmarks.chaos.proxy import Proxy
from service.store import connect
from service.store.client.pool import MAX_CONNECTIONS
from tests.clients import play_to_the_end
from tests.in_process import Service
from tests.processes import Api, RedisServer, Worker, wait_for
from tests.resilience.groups import Node
from tests.workers.dispatching import Dispatching


@pytest.fixture
def store(tmp_path):
    with RedisServer(tmp_path / "store") as server:
        yield server


@pytest.fixture
def wire(store):
    with Proxy(store.port) as proxy:
        yield proxy


@pytest.fixture
def service(wire, tmp_path):
    service = Service(connect(f"redis://127.0.0.1:{wire.port}"), tmp_path)
    yield service
    service.close()


@contextmanager
def hung(server):
    os.kill(server.pid, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(server.pid, signal.SIGCONT)


def draws(player, game):
    return sum(event["type"] == "drew" for event in player.events(game))


def test_a_hung_redis_gives_503s_and_service_resumes_by_itself(store, tmp_path):
    with Worker(tmp_path, store.url), Api(tmp_path, store.url) as api:
        player = api.client.player()
        game = player.create(bots=["normal"], options={"bot_delay_ms": 0})
        wait_for(lambda: api.client.get("/readyz").ok["workers"] == 1)

        def draw(_=None):
            return player.move(game, "draw", pile="stock", key="once")

        with player.stream(game) as stream:
            with hung(store), ThreadPoolExecutor(2 * MAX_CONNECTIONS) as threads:
                answers = list(threads.map(draw, range(2 * MAX_CONNECTIONS)))
                assert {answer.error for answer in answers} == {(503, "unavailable")}
                assert answers[0].headers["Retry-After"] == "1"
                assert api.client.get("/readyz").status == 503
                assert api.client.get("/healthz").status == 200

            wait_for(lambda: draw().status == 200)
            assert draws(player, game) == 1
            ended = play_to_the_end(game, player)
            versions = [event["version"] for event in stream.events_up_to(ended["version"])]
            assert versions == list(range(1, ended["version"] + 1))


def test_only_one_caller_at_a_time_waits_for_a_hung_redis(store):
    redis = connect(store.url)

    def failure(_=None):
        try:
            redis.ping()
        except TimeoutError as error:
            return str(error)

    with hung(store), ThreadPoolExecutor(4) as threads:
        assert failure().startswith("Timeout")
        assert list(threads.map(failure, range(4))).count("Redis is not answering") == 3
    wait_for(lambda: failure() is None)
    assert [failure(), failure()] == [None, None]


@pytest.mark.parametrize("key", [None, "once"])
def test_an_append_whose_reply_is_lost_is_acknowledged_and_counts_once(service, wire, key):
    lea, _, game = service.duel()
    wire.lose_reply(APPEND, WRITTEN)

    assert lea.move(game, "draw", pile="stock", key=key).ok["version"] == game["version"] + 1
    assert (wire.cuts, draws(lea, game)) == (1, 1)


def test_after_a_503_the_same_key_gets_the_answer_that_was_lost(service, wire):
    lea, _, game = service.duel()
    wire.lose_reply(APPEND, WRITTEN, and_the_retry=True)

    assert lea.move(game, "draw", pile="stock", key="once").error == (503, "unavailable")
    assert draws(lea, game) == 1
    assert lea.move(game, "draw", pile="stock", key="once").ok["version"] == game["version"] + 1
    assert draws(lea, game) == 1


@pytest.mark.parametrize("noticed_by", ["a move", "readiness"])
def test_an_address_that_comes_to_mean_a_new_primary_is_followed(tmp_path, noticed_by):
    """Hosted services fail over so: the name moves, and open connections stay with the replica."""
    with Node(tmp_path / "old") as old, Node(tmp_path / "new") as new, Proxy(old.port) as name:
        service = Service(connect(old.url.replace(f":{old.port}", f":{name.port}")), tmp_path)
        lea, _, game = service.duel()
        new.replicate(old)
        new.client.replicaof("NO", "ONE")
        old.replicate(new)

        def ask():
            if noticed_by == "readiness":
                return service.client.get("/readyz")
            return lea.move(game, "draw", pile="stock")

        assert ask().error == (503, "unavailable")
        name.target_port = new.port
        wait_for(lambda: ask().status == 200)
        service.close()


def test_work_goes_on_when_the_new_primarys_clock_is_behind(rami):
    dispatcher = Dispatching(rami, rami.redis)
    dispatcher.batch()
    rami.clock.advance(-3600)
    game = rami.duel()[2]
    rami.clock.advance(70)

    assert dispatcher.games() == [game["id"]]
