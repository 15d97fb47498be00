"""Webhooks through real workers, while things go wrong."""

import json
from collections import defaultdict

import pytest
from redis.exceptions import ConnectionError

from service.application.ageing.endings import FeedNotes
from service.application.lists.live import LiveLists
from service.application.webhooks.owing import OwedWebhooks
from service.store import connect
from service.store.operations.clock import Clock
from tests.in_process import Service
from tests.portals.games import cancelled_game, read_feed, seat_two, won_game
from tests.portals.receiver import Receiver
from tests.processes import Worker, wait_for
from workers.webhooks.lanes import LANES_PER_PORTAL

GAMES = 200


@pytest.fixture
def rami(own_redis, tmp_path):
    """On Redis's clock, which the workers follow."""
    redis = connect(own_redis.url)
    service = Service(redis, tmp_path, Clock(redis), RAMI_RATE_LIMITS="off")
    yield service
    service.close()


def test_all_results_arrive_despite_a_receiver_down_and_a_worker_killed(rami, own_redis, tmp_path):
    worker = Worker(tmp_path, own_redis.url, RAMI_WEBHOOK_TIMEOUT_SECONDS=3)
    with Receiver() as receiver, worker:
        portal = rami.portal("Acme", receiver.url)
        games = [won_game(portal)["id"] for _ in range(GAMES // 2)]
        wait_for(lambda: len(rami.store.deliveries.failures(portal.id)) == len(games), 60)
        early_results, cursor = read_feed(portal, limit=7)

        receiver.start()
        wait_for(lambda: receiver.accepted, 60)
        receiver.answer = receiver.hang
        games += [won_game(portal)["id"] for _ in range(5)]
        wait_for(lambda: len(receiver.posts) >= len(receiver.accepted) + LANES_PER_PORTAL, 60)
        worker.kill()
        cut_short = {post.id for post in receiver.posts} - {post.id for post in receiver.accepted}
        receiver.answer = 204
        games += [won_game(portal)["id"] for _ in range(GAMES - len(games))]

        with Worker(tmp_path, own_redis.url) as second, Worker(tmp_path, own_redis.url) as third:
            wait_for(lambda: len(receiver.ended_games()) == GAMES, 180)
            wait_for(lambda: not rami.store.deliveries.failures(portal.id))

    heard = defaultdict(list)
    for post in receiver.accepted:
        message = post.verify(portal.made["webhook_secret"])
        heard[message["data"]["game_id"]].append(message["type"])
    in_order = ["game.started", "round.ended", "game.ended"]
    for game_id in games:
        assert heard[game_id] == sorted(heard[game_id], key=in_order.index)
        assert set(heard[game_id]) == set(in_order)
    assert cut_short
    assert cut_short <= {post.id for post in receiver.accepted}
    feed = early_results + read_feed(portal, cursor, limit=7)[0]
    assert [result["game_id"] for result in feed] == games
    lines = [json.loads(line) for each in (worker, second, third) for line in each.log.splitlines()]
    assert [line for line in lines if line["level"] == "error"] == []
    refused = next(line for line in lines if "Connection refused" in line["message"])
    assert (refused["portal_id"], refused["game_id"] in games) == (portal.id, True)


def test_a_portal_that_never_answers_delays_no_other_and_no_turn(
    rami, own_redis, tmp_path, receiver
):
    worker = Worker(tmp_path, own_redis.url, RAMI_WEBHOOK_TIMEOUT_SECONDS=3600)
    with Receiver() as silent, worker:
        silent.answer = silent.hang
        slow, prompt = rami.portal("Slow", silent.start().url), rami.portal("Prompt", receiver.url)
        for _ in range(30):
            cancelled_game(slow)
        wait_for(lambda: len(silent.posts) == LANES_PER_PORTAL, 60)

        bots = {"bots": ["normal", "normal"], "options": {"bot_delay_ms": 0}}
        its_own, anothers = slow.create(**bots), prompt.create(**bots)

        wait_for(lambda: receiver.ended_games() == {anothers["id"]}, 60)
        wait_for(lambda: slow.game(its_own)["result"], 60)
        assert len(silent.posts) == LANES_PER_PORTAL


def test_a_worker_finishes_the_projections_that_the_api_did_not(
    rami, own_redis, tmp_path, portal, receiver, monkeypatch
):
    def fail(*_):
        raise ConnectionError

    monkeypatch.setattr(LiveLists, "apply", fail)
    monkeypatch.setattr(FeedNotes, "apply", fail)
    monkeypatch.setattr(OwedWebhooks, "apply", fail)
    game = won_game(portal)
    assert portal.get("/v1/games").ok["items"] == read_feed(portal)[0] == []

    with Worker(tmp_path, own_redis.url):
        wait_for(lambda: receiver.ended_games() and not rami.store.outbox.count(), 60)

    assert receiver.types() == ["game.started", "round.ended", "game.ended"]
    assert [listed["id"] for listed in portal.get("/v1/games").ok["items"]] == [game["id"]]
    assert [result["game_id"] for result in read_feed(portal)[0]] == [game["id"]]


def test_reminders_that_hang_hold_up_no_other_webhook(rami, own_redis, tmp_path, portal, receiver):
    def posts_of(kind):
        return [post for post in receiver.posts if post.type == kind]

    assert portal.request("PATCH", "/v1/portal", {"turn_reminder_seconds": 1}).ok
    receiver.hangs_on = "turn.waiting"
    games = [seat_two(portal)[2] for _ in range(LANES_PER_PORTAL + 2)]

    with Worker(tmp_path, own_redis.url, RAMI_WEBHOOK_TIMEOUT_SECONDS=3600):
        wait_for(lambda: len(posts_of("turn.waiting")) == LANES_PER_PORTAL, 60)
        for game in games:
            assert portal.move(game, "cancel").ok

        wait_for(lambda: receiver.ended_games() == {game["id"] for game in games}, 60)
        assert len(posts_of("turn.waiting")) == LANES_PER_PORTAL
