import json
from itertools import pairwise

import pytest
from standardwebhooks import WebhookVerificationError

from service.api.schemas.answers import Webhook
from service.application.operations.rebuild import rebuild
from service.times import DAY
from tests.portals.games import QUICK_WIN, cancelled_game, read_feed, seat_two, win, won_game
from workers.webhooks.courier import MAX_ATTEMPTS, pause_after

WHOLE_GAME = ["game.started", "round.ended", "game.ended"]
LONGEST_PAUSE = 5400


@pytest.fixture(params=["redis", "fakeredis"])
def backend(request):
    return request.param


def failures(command):
    return json.loads(command("failures", "Acme", "--json").stdout)


def test_a_webhook_with_non_ascii_text_verifies_with_the_standard_library(
    portal, receiver, deliver
):
    text, secret = "Caméléon 🦎", portal.made["webhook_secret"]
    player = portal.player(text, external_id=text)
    game = portal.create(player_ids=[player.id], bots=["easy"], deals=[QUICK_WIN], reference=text)
    game = win(player, game)

    deliver()

    messages = [post.verify(secret) for post in receiver.posts]
    assert [Webhook().validate(message) for message in messages] == [{}] * 3
    human = {"kind": "human", "player_id": player.id, "external_id": text, "difficulty": None}
    bot = {"kind": "bot", "player_id": None, "external_id": None, "difficulty": "easy"}
    assert messages[-1] == {
        "type": "game.ended",
        "timestamp": game["ended_at"],
        "data": {
            "game_id": game["id"],
            "version": game["version"],
            "reference": text,
            "level": 1,
            "scripted": True,
            **dict.fromkeys(["group", "tournament_id", "rematch_of", "creator_id"]),
            "started_at": game["created_at"],
            "ended_at": game["ended_at"],
            "seats": [
                {"seat": 0, **human, "points": 1, "out": False},
                {"seat": 1, **bot, "points": 0, "out": False},
            ],
            "last_round": game["last_round"],
            "result": {"winner": 0, "reason": "points"},
        },
    }
    last = receiver.posts[-1]
    with pytest.raises(WebhookVerificationError):
        last._replace(body=last.body.replace("é".encode(), b"e")).verify(secret)


def test_each_is_sent_as_it_happens_and_only_once(rami, portal, receiver, deliver):
    first, _, game = seat_two(portal, deals=[QUICK_WIN], options={"points_to_win": 2})
    deliver()
    assert receiver.types() == WHOLE_GAME[:1]
    win(first, game)
    deliver()
    assert receiver.types() == WHOLE_GAME[:2]
    assert portal.move(game, "cancel").ok
    deliver()

    list(rebuild(rami.services))
    deliver(after=LONGEST_PAUSE)

    assert receiver.types() == WHOLE_GAME
    assert len({post.id for post in receiver.posts}) == 3


def test_a_failing_webhook_keeps_its_id_and_holds_back_its_own_game_only(portal, receiver, deliver):
    won_game(portal)
    receiver.answer = 503
    for _ in range(3):
        deliver(after=10)
    receiver.answer = 200
    other = cancelled_game(portal)
    deliver()
    assert receiver.ended_games() == {other["id"]}

    deliver(after=10)

    _, started, *_ = receiver.accepted
    assert receiver.types()[1:] == WHOLE_GAME
    assert {(post.id, post.body) for post in receiver.posts[:3]} == {(started.id, started.body)}
    assert started.verify(portal.made["webhook_secret"])["data"]["result"] is None
    assert len({post.headers["webhook-timestamp"] for post in receiver.posts[:3]}) == 3


def test_even_the_shortest_pauses_span_a_day(rami, portal, receiver, deliver, monkeypatch):
    monkeypatch.setattr("random.uniform", min)
    receiver.answer = 500
    cancelled_game(portal)
    times = []

    for _ in range(MAX_ATTEMPTS):
        deliver()
        times.append(rami.clock.now())
        (failure,) = rami.store.deliveries.failures(portal.id)
        rami.clock.at = (failure.retry_at or rami.clock.at + DAY) - 1
        deliver()
        assert len(receiver.posts) == len(times) == failure.attempts
        rami.clock.at += 1

    assert failure.retry_at is None
    assert times[-1] - times[0] >= DAY
    assert max(later - earlier for earlier, later in pairwise(times)) == 3_600_000


def test_pauses_are_jittered():
    pauses = {pause_after(5) for _ in range(100)}

    assert len(pauses) > 50
    assert 16_000 <= min(pauses) < max(pauses) <= 24_000


def test_a_failure_is_listed_and_can_be_sent_again_at_once(portal, receiver, deliver, command):
    games = [cancelled_game(portal)["id"] for _ in range(2)]
    receiver.answer = 500
    deliver()
    chosen, other = failures(command)
    assert {chosen["game_id"], other["game_id"]} == set(games)
    assert (chosen["type"], chosen["attempts"], chosen["error"]) == ("game.ended", 1, "status 500")
    assert chosen["retry_at"] > chosen["failed_at"]
    receiver.answer = 204

    assert command("resend", "Acme", chosen["webhook_id"]).stdout == "Webhooks queued: 1.\n"
    deliver()

    assert [post.id for post in receiver.accepted] == [chosen["webhook_id"]]
    assert failures(command) == [other]


def test_one_that_was_given_up_is_resent_with_all_that_followed(portal, receiver, deliver, command):
    _, _, game = seat_two(portal, deals=[QUICK_WIN])
    receiver.answer = 500
    for _ in range(MAX_ATTEMPTS):
        deliver(after=LONGEST_PAUSE)
    receiver.answer = 204
    win(portal.player(external_id="user-1"), game)
    deliver()
    assert receiver.types() == WHOLE_GAME[1:]
    assert [(row["type"], row["retry_at"]) for row in failures(command)] == [("game.started", None)]

    command("resend", "Acme")
    deliver()

    assert receiver.types()[2:] == WHOLE_GAME
    assert receiver.accepted[2].id == receiver.posts[0].id
    assert command("failures", "Acme").stdout == "No failed webhooks.\n"


def test_what_happens_without_a_url_is_left_to_the_feed(rami, portal, receiver, deliver, command):
    receiver.answer = 500
    cancelled_game(portal)
    deliver()
    command("update", "Acme", "--webhook-url", "")
    cancelled_game(portal)
    first, _, game = seat_two(portal, deals=[QUICK_WIN])
    rami.clock.advance(10)
    receiver.answer = 204

    command("update", "Acme", "--webhook-url", receiver.url)
    win(first, game)
    deliver()

    assert receiver.types() == WHOLE_GAME[1:]
    assert failures(command) == []
    assert len(read_feed(portal)[0]) == 3


def test_webhooks_tell_nothing_of_hidden_cards_or_the_seed(rami, portal, receiver, deliver):
    other_cards = {**QUICK_WIN, "hands": [["1", "2", "9"], ["4", "6", "C"]]}
    other_cards["stock"] = ["3", "15", "14", "13", "12", "11", "10", "8", "5"]
    told = []
    for deal in (QUICK_WIN, other_cards):
        first, _, game = seat_two(portal, deals=[deal], options={"points_to_win": 2})
        win(first, game)
        assert portal.move(game, "cancel").ok
        deliver()
        told.append([post.body.decode().replace(game["id"], "") for post in receiver.posts[-3:]])

    assert told[0] == told[1]
    assert receiver.types() == WHOLE_GAME * 2
    assert portal.get(f"/v1/games/{game['id']}/export").ok["seed"] not in repr(receiver.posts)


def test_a_portal_hears_of_no_one_elses_games(rami, portal, receiver, deliver):
    won_game(rami.portal("Other"))
    guest, _, game = rami.duel(deals=[QUICK_WIN])
    win(guest, game)
    own = cancelled_game(portal)

    deliver()

    assert [post.data["game_id"] for post in receiver.posts] == [own["id"]]


def test_a_log_that_is_shorter_than_what_is_owed_is_waited_for(rami, portal, receiver, deliver):
    first, _, game = seat_two(portal, deals=[QUICK_WIN])
    rami.store.deliveries.owe(portal.id, game["id"], game["version"] + 3, rami.clock.now())

    deliver()
    assert rami.store.deliveries.due_counts([portal.id], rami.clock.now()) == [0]
    win(first, game)
    deliver(after=60)

    assert receiver.types() == WHOLE_GAME


def test_a_long_games_webhooks_do_not_each_fold_it_from_the_start(
    rami, portal, receiver, deliver, monkeypatch
):
    game = portal.create(bots=["normal"] * 2, options={"points_to_win": 10, "bot_delay_ms": 0})
    rami.work()
    assert portal.get("/v1/results").ok  # Or the projections' thread could read it meanwhile.
    read, firsts = rami.store.logs.read, []
    monkeypatch.setattr(
        rami.store.logs,
        "read",
        lambda id, first, last: firsts.append(first) or read(id, first, last),
    )

    deliver()

    assert len(receiver.posts) >= 12
    assert firsts.count(1) <= 2
    for post in receiver.posts:
        then = portal.game(game, f"?at={post.data['version']}")
        assert post.data["last_round"] == then["last_round"]
