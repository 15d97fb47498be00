import pytest

from tests.clients import play_to_the_end
from tests.processes import DURABLE, Api, RedisServer, Worker, wait_for


@pytest.fixture
def server(tmp_path):
    with RedisServer(tmp_path, *DURABLE) as running:
        yield running


@pytest.fixture
def api(tmp_path, server):
    with Api(tmp_path, server.url) as running:
        yield running


def test_the_next_move_works_after_scripts_are_flushed_and_after_a_restart(server, api):
    player = api.client.player()
    game = player.create(bots=["easy"])

    server.client.script_flush()
    card = player.move(game, "draw", pile="stock").ok["you"]["drawn"]
    server.kill()
    server.start()

    assert player.move(game, "discard", card=card).ok["version"] > 5


def test_a_retry_gets_the_first_answer_after_everything_has_restarted(server, api):
    player = api.client.player()
    game = player.create(bots=["easy"], options={"turn_seconds": 0})  # An outage renews a deadline.
    first = player.move(game, "draw", pile="stock", key="k").ok
    last = player.move(game, "resign").ok
    for process in (server, api):
        process.kill()
        process.start()
    player = player.via(api.client)

    assert player.move(game, "draw", pile="stock", key="k").ok == first
    assert player.game(game) == last


def test_without_redis_requests_get_503_and_then_everything_resumes(tmp_path, server, api):
    player = api.client.player()
    game = player.create(bots=["normal"], options={"bot_delay_ms": 0})
    with Worker(tmp_path, server.url):
        wait_for(lambda: api.client.get("/readyz").ok["workers"])
        server.kill()

        for answer in (
            player.move(game, "draw", pile="stock"),
            player.get("/v1/games"),
            api.client.get("/readyz"),
        ):
            assert (answer.error, answer.headers["Retry-After"]) == ((503, "unavailable"), "1")
        assert api.client.get("/healthz").ok

        server.start()
        assert play_to_the_end(game, player)["result"]


def test_an_evicting_policy_is_reported_at_start_up_and_in_readiness(tmp_path, server):
    server.client.config_set("maxmemory-policy", "allkeys-lru")

    with Api(tmp_path, server.url) as api:
        ready = api.client.get("/readyz").ok

    assert "maxmemory-policy is allkeys-lru" in api.log
    assert ready["store"] == {"durability": "always", "eviction_policy": "allkeys-lru"}
    assert "may evict games" in ready["warnings"][0]


def test_a_full_redis_refuses_a_move_whole_and_still_serves_reads(server, api):
    def stored():
        keys = [
            key for key in server.client.scan_iter() if b"metrics" not in key and b"rate" not in key
        ]
        return {key: server.client.dump(key) for key in keys}

    player = api.client.player()
    game = player.create(bots=["easy"])
    before = stored()
    server.client.config_set("maxmemory", 1)

    assert player.move(game, "resign", key="k").error == (503, "unavailable")
    assert player.post("/v1/games", {"level": 1}).error == (503, "unavailable")
    assert api.client.get("/readyz").error == (503, "unavailable")
    assert (player.game(game), stored()) == (game, before)

    server.client.config_set("maxmemory", 0)
    assert player.move(game, "resign", key="k").ok["status"] == "ended"
