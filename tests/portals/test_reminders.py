"""The `turn.waiting` webhook."""

import pytest

from service.api.schemas.answers import Webhook
from service.application.operations.rebuild import rebuild
from service.store import keys
from tests.portals.games import QUICK_WIN, seat_two, win
from workers.webhooks.reminding import send_due_reminders

UNTIMED = {"turn_seconds": 0}


@pytest.fixture(params=["redis", "fakeredis"])
def backend(request):
    return request.param


@pytest.fixture
def remind(rami, portal, receiver):
    """With a delay of 30 s. Lets some seconds pass, and gives the reminders then posted."""
    set_delay(portal, 30)

    def remind(after=0):
        rami.clock.advance(after)
        before = len(receiver.posts)
        send_due_reminders(rami.services, portal.id)
        return receiver.posts[before:]

    return remind


def set_delay(portal, seconds):
    assert portal.request("PATCH", "/v1/portal", {"turn_reminder_seconds": seconds}).ok


def pass_turn(player, game):
    card = player.move(game, "draw", pile="stock").ok["you"]["drawn"]
    return player.move(game, "discard", card=card).ok


def stored_reminders(rami, portal):
    return rami.redis.keys(keys.webhooks(portal.id, "reminders*"))


def test_a_turn_left_open_is_told_with_its_seat_external_id_and_deadline(portal, remind):
    first, _, game = seat_two(portal)

    assert remind(after=29.999) == []
    [post] = remind(after=0.001)

    message = post.verify(portal.made["webhook_secret"])
    assert Webhook().validate(message) == {}
    assert (message["type"], message["data"]["game_id"]) == ("turn.waiting", game["id"])
    assert message["data"]["turn"] == {
        "seat": 0,
        "player_id": first.id,
        "external_id": "user-1",
        "deadline": game["turn"]["deadline"],
    }


def test_it_is_sent_once_for_a_turn_despite_a_draw_or_a_rebuild(rami, portal, remind):
    first, _, game = seat_two(portal, level=3, options=UNTIMED)
    [post] = remind(after=30)
    assert post.data["turn"]["deadline"] is None

    assert first.move(game, "draw", pile="stock").ok
    list(rebuild(rami.services))

    assert remind(after=3600) == []


def test_a_draw_neither_drops_nor_delays_it(rami, portal, remind):
    first, _, game = seat_two(portal)
    rami.clock.advance(20)
    assert first.move(game, "draw", pile="stock").ok

    assert len(remind(after=10)) == 1


def test_each_turn_has_its_own_id_which_no_other_webhook_has(portal, receiver, remind, deliver):
    first, _, game = seat_two(portal, deals=[QUICK_WIN])
    remind(after=30)
    pass_turn(first, game)
    [second] = remind(after=30)
    deliver()

    assert second.data["turn"]["external_id"] == "user-2"
    assert len({post.id for post in receiver.posts}) == len(receiver.posts) == 3


def test_a_turn_played_in_time_and_a_bots_turn_send_none(portal, remind):
    player = portal.player(external_id="user-1")
    pass_turn(player, portal.create(player_ids=[player.id], bots=["easy"], deals=[QUICK_WIN]))

    assert remind(after=30) == []


def test_a_turn_that_a_bot_or_the_clock_opens_is_told_too(rami, portal, remind):
    player = portal.player(external_id="user-1")
    pass_turn(player, portal.create(3, player_ids=[player.id], bots=["easy"]))
    seat_two(portal, level=3)

    rami.work(after=65)

    assert sorted(post.data["turn"]["seat"] for post in remind(after=30)) == [0, 1]


def test_a_failure_holds_up_nothing_and_is_retried_until_the_turn_closes(
    rami, portal, receiver, remind, deliver
):
    first, _, game = seat_two(portal, deals=[QUICK_WIN], options=UNTIMED)
    receiver.answer = 500
    [failed], [again] = remind(after=30), remind(after=1.5)
    assert (again.id, remind(after=1.9)) == (failed.id, [])
    receiver.answer = 204

    win(first, game)
    deliver()

    assert remind(after=3600) == []
    assert receiver.types() == ["game.started", "round.ended", "game.ended"]
    assert rami.store.deliveries.failures(portal.id) == stored_reminders(rami, portal) == []


def test_the_deadline_is_the_one_that_an_outage_has_renewed(rami, portal, remind):
    first, _, game = seat_two(portal)
    rami.store.uptime.patience = 3000
    rami.clock.advance(600)
    rami.services.heartbeat.beat()

    [post] = remind()

    assert post.data["turn"]["deadline"] == first.game(game)["turn"]["deadline"]
    assert post.data["turn"]["deadline"] > game["turn"]["deadline"]


def test_a_new_delay_applies_to_the_turns_already_waiting(portal, remind):
    seat_two(portal)

    set_delay(portal, 0)
    assert remind(after=30) == []
    set_delay(portal, 50)
    assert remind(after=10) == []
    set_delay(portal, 40)
    assert len(remind()) == 1


def test_where_it_is_off_a_turn_writes_nothing_more(rami, portal):
    first, _, game = seat_two(portal, deals=[QUICK_WIN])
    before = rami.snapshot()

    pass_turn(first, game)

    changed = {key for key, value in rami.snapshot().items() if before.get(key) != value}
    partition = keys.partition(game["id"])
    assert changed == {keys.log(game["id"]).encode(), keys.due(partition).encode()}
    assert stored_reminders(rami, portal) == []
