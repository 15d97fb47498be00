"""Metrics, the process log and readiness."""

import json

import pytest
import requests

from service.runtime.metrics import COUNTERS
from service.store import connect
from service.store.operations.process_reports import PRESUMED_DEAD, Report
from tests.clients import Stream, play_to_the_end
from tests.in_process import Service
from tests.portals.games import cancelled_game, seat_two
from tests.portals.scraping import TOKEN, metric, samples, troubles
from tests.processes import Api, RedisServer, Worker, wait_for

DRAW = "/v1/games/{game_id}/draw"


def test_metrics_add_up_across_processes_and_outlive_them(own_redis, tmp_path, receiver):
    def api():
        return Api(tmp_path, own_redis.url, RAMI_METRICS_TOKEN=TOKEN)

    def reads(value, name, **labels):
        wait_for(lambda: metric(one.client, name, **labels) == value, what=f"{name} {value}")

    with api() as one, api() as two, Worker(tmp_path, own_redis.url) as worker:
        receiver.answer = 500
        portal = one.portal("Acme", receiver.url)
        first, second, game = seat_two(portal, level=2, options={"turn_seconds": 0})
        second = second.via(two.client)
        assert second.move(game, "draw", pile="stock").status == 409
        for player in (first, second):
            card = player.move(game, "draw", pile="stock").ok["you"]["drawn"]
            assert player.move(game, "discard", card=card).ok
        bots = portal.create(bots=["normal", "normal"], options={"bot_delay_ms": 0})
        play_to_the_end(bots, portal)
        bot_moves = sum(event["type"] in ("drew", "discarded") for event in portal.events(bots))

        with first.stream(game), second.stream(game):
            reads(2, "rami_streams")
        reads(2, "rami_requests_total", route=DRAW, status="200")
        reads(1, "rami_requests_total", route=DRAW, status="409")
        reads(3, "rami_request_seconds_count", route=DRAW)
        reads(3, "rami_request_seconds_bucket", route=DRAW, le="+Inf")
        reads(4, "rami_moves_total", by="human")
        reads(bot_moves, "rami_moves_total", by="bot")
        reads(bot_moves / 2, "rami_due_lateness_seconds_count", kind="bot")
        reads(1, "rami_live_games")
        reads(2, "rami_processes", role="api")
        reads(0, "rami_queue_depth", queue="turns")
        wait_for(lambda: metric(one.client, "rami_webhook_failures_total", portal=portal.id))
        assert one.client.get("/readyz").ok["workers"] == 1

        assert second.move(game, "draw", pile="stock").status == 409
        two.stop()
        worker.stop()

        assert metric(one.client, "rami_requests_total", route=DRAW) == 4
        assert metric(one.client, "rami_processes") == 1
        assert one.client.get("/readyz").ok["workers"] == 0


def test_only_the_metrics_token_reads_metrics(rami, portal):
    measured = rami.another(RAMI_METRICS_TOKEN=TOKEN).client
    wrong = [rami.client.with_token(token) for token in (TOKEN[:-1], "é")]

    for caller in (rami.client, rami.guest(), portal, portal.player(), *wrong):
        assert caller.get("/metrics").error == (404, "not_found")
        assert caller.via(measured).get("/metrics").error == (401, "unauthenticated")
    assert metric(measured, "rami_requests_total", route="/metrics", status="401") == 6


def test_what_is_alerted_on_is_at_zero_before_its_first_count(rami, portal):
    measured = rami.another(RAMI_METRICS_TOKEN=TOKEN).client

    for labels in ({"method": "POST", "route": DRAW}, {"method": "GET", "route": "other"}):
        for status in ("500", "503"):
            assert metric(measured, "rami_requests_total", status=status, **labels) == 0
    assert metric(measured, "rami_webhook_failures_total", portal=portal.id) == 0
    assert metric(measured, "rami_moves_total", by="bot") == 0
    assert metric(measured, "rami_due_lateness_seconds_count", kind="timeout") == 0
    shown = {sample.name for sample in samples(measured)}
    assert shown >= {f"{series.name}_total" for series in COUNTERS}


def test_what_callers_send_never_becomes_a_label(rami):
    measured = rami.another(RAMI_METRICS_TOKEN=TOKEN).client

    measured.get("/Quillon|x")
    measured.get("/web/Quillon")
    measured.request("QUILLON", "/v1/games")
    measured.post("/v1/invites/Quillon/join")

    assert metric(measured, "rami_requests_total") == 4
    assert "quillon" not in measured.with_token(TOKEN).get("/metrics").text.lower()


def test_a_full_redis_is_not_ready_but_shows_its_metrics_and_loses_no_count(own_redis, tmp_path):
    service = Service(connect(own_redis.url), tmp_path, RAMI_METRICS_TOKEN=TOKEN)
    cancelled_game(service.portal())
    assert metric(service.client, "rami_requests_total", route="/v1/games") == 1

    own_redis.client.config_set("maxmemory", 1)
    assert service.client.get("/readyz").error == (503, "unavailable")
    assert metric(service.client, "rami_requests_total", route="/v1/games") == 1
    own_redis.client.config_set("maxmemory", 0)

    assert metric(service.client, "rami_requests_total", route="/readyz", status="503") == 1
    own_redis.stop()
    assert service.client.get("/readyz").error == (503, "unavailable")
    assert (metric(service.client, "rami_ready"), troubles(service.client)) == (0, {"store"})
    assert service.client.get("/healthz").ok
    service.close()


@pytest.mark.parametrize(
    ("appendonly", "appendfsync", "durability"),
    [("no", "always", "none"), ("yes", "everysec", "everysec"), ("yes", "always", "always")],
)
def test_readiness_tells_how_durable_the_store_is(tmp_path, appendonly, appendfsync, durability):
    with RedisServer(tmp_path, "--appendonly", appendonly, "--appendfsync", appendfsync) as redis:
        service = Service(connect(redis.url), tmp_path)
        ready = service.client.get("/readyz").ok
        service.close()

    assert ready["store"] == {"durability": durability, "eviction_policy": "noeviction"}
    assert ("loses moves" in str(ready["warnings"])) == (durability == "none")


def test_a_worker_that_falls_silent_is_no_longer_counted(rami):
    rami.store.process_reports.report("killed", Report("worker", rami.clock.now(), {}))
    alive = rami.client.get("/readyz").ok

    rami.clock.at += PRESUMED_DEAD
    dead = rami.client.get("/readyz").ok

    assert (alive["workers"], dead["workers"]) == (1, 0)
    assert "No worker" not in str(alive["warnings"])
    assert "No worker" in str(dead["warnings"])


def test_the_log_is_json_with_ids_and_holds_no_secret_or_name(live, receiver):
    receiver.answer = 500
    portal = live.portal("Logged", f"{receiver.url}?password=sesame")
    host = portal.player("Quillon", external_id="zq@school.example")
    friend = live.client.player("Zephyrine", recovery_secret="remember-me-" * 3)
    table = host.create()
    game = portal.player("Tom").accept(table)
    ticket = host.move(game, "stream-tickets").ok["url"]
    with Stream(requests.get(live.url + ticket, stream=True, timeout=45)) as stream:
        assert stream.events_up_to(4)
    assert friend.post(f"/v1/invites/{table['invite_code']}/join").status == 404
    assert friend.get(f"/v1/players/{host.token}?name=Quillon").status == 422
    assert friend.get(f"/{host.token}", headers={"X-Request-Id": host.token}).status == 404
    traced = host.post(f"/v1/games/{game['id']}/resign", headers={"X-Request-Id": "trace-7"})
    assert traced.headers["X-Request-Id"] == "trace-7"
    seed = host.get(f"/v1/games/{game['id']}/export").ok["seed"]

    def lines(**fields):
        parsed = map(json.loads, (line for line in live.log.split("\n")[:-1] if line[:1] == "{"))
        return [line for line in parsed if fields.items() <= line.items()]

    wait_for(lambda: lines(game_id=game["id"], portal_id=portal.id, level="warning"))
    (line,) = wait_for(lambda: lines(request_id="trace-7"))
    assert (line["game_id"], line["status"]) == (game["id"], 200)
    assert line["route"] == "/v1/games/{game_id}/resign"
    assert lines(route="/v1/invites/{code}/join", game_id=game["id"])
    secrets = [portal.token, portal.made["webhook_secret"], host.token, friend.token, seed]
    secrets += [ticket.partition("ticket=")[2], table["invite_code"], "sesame", "remember-me"]
    secrets += ["Quillon", "Zephyrine", "zq@school.example"]
    assert [secret for secret in secrets if secret in live.log] == []
