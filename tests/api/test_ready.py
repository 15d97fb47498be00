"""Nobody is dealt into a game that they did not agree to."""

import pytest

from service.application.lobby.joining import QUICK_PLAY_READY_SECONDS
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


def test_a_player_who_has_gone_home_is_not_dealt_into_the_rematch(rami):
    portal = rami.portal()
    lea, tom, gone = players = [portal.player() for _ in range(3)]
    game = portal.create(player_ids=[player.id for player in players])
    assert gone.move(game, "resign").ok
    assert tom.move(game, "resign").ok
    rematch = lea.move(game, "rematch", **READY).ok
    for player in (lea, tom):
        assert player.move(rematch, "ready").ok

    rami.work(after=60)

    assert [seat["kind"] for seat in lea.game(rematch)["seats"]] == ["human", "human", "open"]
    assert tom.move(rematch, "start").ok["status"] == "playing"
    assert [listed["id"] for listed in gone.get("/v1/games").ok["items"]] == [game["id"]]
    assert gone.move(game, "rematch").error == (404, "not_found")


def test_a_rematch_cannot_drop_the_ready_check(rami):
    lea = rami.guest()
    game = lea.create(bots=["easy"], deals=[QUICK_WIN], options=READY)
    win_quickly(lea, lea.move(game, "ready", entropy=ENTROPY).ok)

    assert lea.move(game, "rematch", start="when_full").ok["status"] == "waiting"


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


def ended_game_of(*players, **options):
    """The first is its creator, who knows the ready check. The others join as older clients do."""
    game = players[0].create(players=len(players), options=READY | options)
    for player in players[1:]:
        player.accept(game)
    assert players[0].move(game, "ready", entropy=ENTROPY).ok
    for player in players[1:]:
        assert player.move(game, "resign").ok
    return game


def test_an_older_client_that_asked_for_the_rematch_stays_ready_when_seats_change(rami):
    new, old = rami.guest(), rami.guest()
    rematch = old.move(ended_game_of(new, old), "rematch").ok
    rami.work(after=60)

    assert old.move(rematch, "start").ok["status"] == "playing"


def test_asking_for_the_rematch_late_takes_the_seat_back(rami):
    new, old = rami.guest(), rami.guest()
    game = ended_game_of(new, old)
    rematch = new.move(game, "rematch", **READY).ok
    assert new.move(rematch, "ready").ok
    rami.work(after=60)

    assert old.move(game, "rematch").ok["status"] == "playing"


def test_whoever_asked_for_a_rematch_does_not_cancel_it_for_the_others_by_leaving(rami):
    asker, second, third = players = [rami.guest() for _ in range(3)]
    game = ended_game_of(*players)
    rematch = asker.move(game, "rematch", **READY).ok

    assert second.move(game, "rematch").ok
    assert asker.move(rematch, "leave").ok["status"] == "waiting"
    assert second.move(rematch, "start").ok["seats"][2]["player_id"] == third.id


def test_whoever_came_by_code_and_chose_to_leave_no_longer_sees_the_table(rami):
    friend = rami.guest()
    game = join(friend, rami.guest().create(players=3, options=READY))

    assert friend.move(game, "leave").ok

    assert friend.get(f"/v1/games/{game['id']}").error == (404, "not_found")


@pytest.mark.parametrize(
    ("path", "change"),
    [("/v1/portal", {"players_may": {"public_tables": False}}), ("/v1/players/{}", {"group": "B"})],
)
def test_a_rematch_is_no_way_round_a_policy_or_a_group(rami, path, change):
    portal = rami.portal()
    lea, tom = portal.player(group="A"), portal.player(group="A")
    game = ended_game_of(lea, tom, visibility="public")
    assert portal.request("PATCH", path.format(lea.id), change).ok

    assert lea.move(game, "rematch").ok["options"]["visibility"] == "private"
