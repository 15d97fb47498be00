"""Nobody is dealt into a game that they did not agree to."""

import pytest

from service.application.lobby.quick_play import QUICK_PLAY_READY_SECONDS
from tests.deals import QUICK_WIN, win_quickly

READY = {"start": "when_ready"}
ENTROPY = "ab" * 32


def join(player, game):
    return player.post(f"/v1/invites/{game['invite_code']}/join", READY).ok


def readiness(game):
    return [seat["ready"] for seat in game["seats"]]


def test_a_table_is_dealt_once_everyone_has_said_ready(rami):
    lea, tom = rami.guest(), rami.guest()
    game = lea.create(options=READY)
    assert lea.move(game, "ready").error == (409, "table_not_full")
    game = join(tom, game)
    assert (game["status"], readiness(game)) == ("waiting", [False, False])
    assert game["ready_by"] == "2027-01-15T08:01:00.000Z"

    assert readiness(lea.move(game, "ready", entropy=ENTROPY.upper()).ok) == [True, False]
    dealt = tom.move(game, "ready").ok

    assert (dealt["status"], dealt["ready_by"]) == ("playing", None)
    assert tom.move(game, "ready").ok == dealt
    assert tom.events(game)[3]["data"] == {"seat": 0, "entropy": ENTROPY}


@pytest.mark.parametrize("entropy", ["", "ab" * 31, "xy" * 32, 7, "ab" * 32 + "\n"])
def test_bad_entropy_is_refused(rami, entropy):
    lea = rami.guest()
    game = lea.create(bots=["easy"], options=READY)

    assert list(lea.move(game, "ready", entropy=entropy).json["errors"]) == ["entropy"]


def test_a_client_that_does_not_know_the_check_plays_on(rami):
    lea, old = rami.guest(), rami.guest()
    game = old.accept(lea.create(deals=[QUICK_WIN], options=READY))
    win_quickly(lea, lea.move(game, "ready", entropy=ENTROPY).ok)

    rematch = old.move(game, "rematch").ok

    assert readiness(rematch) == [False, True]
    assert lea.move(rematch, "ready").ok["status"] == "playing"


def test_a_named_player_who_missed_the_check_may_come_back_and_a_stranger_may_not(rami):
    portal = rami.portal()
    lea, late = portal.player(), portal.player()
    game = portal.create(player_ids=[lea.id, late.id], options=READY)
    assert lea.move(game, "ready").ok
    rami.work(after=60)

    assert portal.player().move(game, "join", **READY).error == (404, "not_found")
    assert late.game(game)["you"] is None
    assert readiness(late.move(game, "join", **READY).ok) == [False, False]


def test_a_newcomer_to_quick_play_does_not_sit_against_somebody_who_has_gone(rami):
    body = {"level": 1, **READY}
    gone, newcomer = rami.guest(), rami.guest()
    game = gone.post("/v1/quick-play", body).ok
    rami.work(after=10)
    assert newcomer.post("/v1/quick-play", body).ok["id"] == game["id"]
    assert newcomer.move(game, "ready").ok

    rami.work(after=QUICK_PLAY_READY_SECONDS)

    game = newcomer.move(game, "ready").ok
    assert (game["status"], game["seats"][0]["kind"]) == ("playing", "bot")


@pytest.mark.parametrize("order", [1, -1])
def test_clients_with_and_without_the_check_meet_at_quick_play(rami, order):
    old, new = rami.guest(), rami.guest()
    arrivals = [(old, {"level": 1}), (new, {"level": 1, **READY})][::order]
    first, game = (player.post("/v1/quick-play", body).ok for player, body in arrivals)

    assert (first["id"], game["status"]) == (game["id"], "waiting")
    assert new.move(game, "ready", entropy=ENTROPY).ok["status"] == "playing"


def test_a_quick_play_table_whose_only_player_has_gone_is_cancelled(rami):
    gone = rami.guest()
    game = gone.post("/v1/quick-play", {"level": 1, **READY}).ok

    rami.work(after=20)
    rami.work(after=QUICK_PLAY_READY_SECONDS)

    assert gone.game(game)["result"] == {"winner": None, "reason": "cancelled"}


def test_whoever_came_by_code_and_chose_to_leave_no_longer_sees_the_table(rami):
    friend = rami.guest()
    game = join(friend, rami.guest().create(players=3, options=READY))

    assert friend.move(game, "leave").ok

    assert friend.get(f"/v1/games/{game['id']}").error == (404, "not_found")
