"""Nobody who has gone is dealt in."""

import json
from contextlib import closing

import pytest

from service.application.streams.following_player import PlayerFollower

READY = {"start": "when_ready"}


def come_back(player):
    assert player.get("/v1/players/me").ok


def kinds(game):
    return [seat["kind"] for seat in game["seats"]]


def stream_of(rami, player):
    caller = rami.services.authenticator.admit_bearer(player.token)
    return closing(PlayerFollower(rami.services, caller))


def test_a_joiner_waits_for_a_maker_who_has_gone_and_then_may_play_with_bots(rami):
    maker = rami.guest()
    game = maker.create()
    rami.work(after=31)
    joiner = rami.guest()

    game = joiner.accept(game)
    assert (game["status"], [seat["ready"] for seat in game["seats"]]) == ("waiting", [False, True])
    rami.work(after=60)

    assert kinds(joiner.game(game)) == ["open", "human"]
    assert joiner.move(game, "start").ok["status"] == "playing"


def test_a_table_is_listed_only_while_somebody_is_at_it_and_hides_no_other(rami):
    stays, *others = (rami.guest() for _ in range(4))
    kept, *left = (each.create(options={"visibility": "public"}) for each in (stays, *others))
    rami.work(after=31)
    come_back(stays)

    def listed(player, query=""):
        return [game["id"] for game in player.get(f"/v1/games{query}").ok["items"]]

    assert listed(rami.guest()) == listed(rami.guest(), "?status=waiting&limit=1") == [kept["id"]]
    assert {*listed(others[0])} == {kept["id"], left[0]["id"]}


def test_the_cards_are_dealt_as_soon_as_the_maker_is_back(rami):
    maker, joiner = rami.guest(), rami.guest()
    game = maker.create()
    rami.work(after=31)
    joiner.accept(game)
    rami.work(after=10)

    come_back(maker)
    rami.work(after=1)

    assert [e["type"] for e in joiner.events(game)][2:] == [
        "went_away",
        "joined",
        "came_back",
        "dealt",
    ]


def test_a_joiner_who_has_gone_by_the_time_that_the_maker_is_back_is_not_dealt_in(rami):
    maker = rami.guest()
    game = maker.create()
    rami.work(after=31)
    rami.guest().accept(game)
    rami.clock.advance(31)

    come_back(maker)
    rami.work()

    assert [seat["ready"] for seat in maker.game(game)["seats"]] == [True, False]


def test_a_joiner_may_call_in_bots_once_the_maker_of_a_public_table_has_gone(rami):
    joiner = rami.guest()
    game = rami.guest().create(players=3, options={"visibility": "public"})
    assert joiner.move(game, "join").ok
    assert joiner.move(game, "start").error == (403, "forbidden")
    rami.work(after=31)

    assert joiner.move(game, "start").ok["ready_by"]
    rami.work(after=60)
    assert joiner.move(game, "start").ok["status"] == "playing"


def test_saying_ready_and_then_going_deals_nobody_in(rami):
    gone, slow = rami.guest(), rami.guest()
    game = gone.create(options=READY)
    assert slow.post(f"/v1/invites/{game['invite_code']}/join", READY).ok
    assert gone.move(game, "ready").ok
    rami.work(after=31)

    assert slow.move(game, "ready").ok["status"] == "waiting"


def test_bots_do_not_start_a_quick_game_against_somebody_who_has_gone(rami):
    gone = rami.guest()
    game = gone.post("/v1/quick-play", {"level": 1}).ok

    rami.work(after=31)
    rami.work(after=15)

    assert gone.game(game)["result"] == {"winner": None, "reason": "cancelled"}


def test_quick_play_seats_nobody_at_a_table_that_its_players_have_left(rami):
    left = rami.guest().post("/v1/quick-play", {"level": 1}).ok
    rami.clock.advance(31)

    assert rami.guest().post("/v1/quick-play", {"level": 1}).ok["id"] != left["id"]


@pytest.mark.parametrize(
    ("seconds", "status"), [(0, "playing"), (301, "playing"), (300, "waiting")]
)
def test_a_slow_game_starts_without_its_maker(rami, seconds, status):
    game = rami.guest().create(options={"turn_seconds": seconds})
    rami.work(after=3600)

    assert rami.guest().accept(game)["status"] == status


def test_a_portal_may_seat_a_player_who_is_not_there_but_not_hold_one_who_came_and_went(rami):
    portal = rami.portal()
    named, first, second = (portal.player() for _ in range(3))
    assert first.accept(portal.create(player_ids=[named.id]))["status"] == "playing"
    game = first.accept(portal.create(players=3, player_ids=[named.id]))
    rami.work(after=31)

    seats = second.accept(game)["seats"]

    assert [seat["ready"] for seat in seats] == [True, False, True]


def test_a_maker_is_seen_at_once_through_another_process(rami):
    game = rami.guest().create()

    assert rami.guest().via(rami.another().client).accept(game)["status"] == "playing"


@pytest.mark.parametrize(
    ("then", "status"), [("stays", "playing"), ("closes", "waiting"), ("dies", "waiting")]
)
def test_a_stream_keeps_its_player_online_for_as_long_as_it_and_its_process_last(
    rami, then, status
):
    other = rami.another()
    maker = rami.guest().via(other.client)
    game = maker.create()
    with stream_of(other, maker) as stream:
        other.work(after=3600)
        if then == "closes":
            stream.close()
            other.work()
            other.work(after=4)
        if then == "dies":
            other.services.heartbeat.stop()

        assert rami.guest().accept(game)["status"] == status


def begins_another_game(rami, player, **options):
    rami.clock.advance(1)
    game = player.create(bots=["easy"], options=options)
    rami.clock.advance(1)
    return game


def test_a_forgotten_table_waits_for_a_child_who_is_playing_at_another(rami):
    child, stranger = rami.guest(), rami.guest()
    forgotten = child.create(options={"visibility": "public"})
    other = begins_another_game(rami, child)

    assert stranger.get("/v1/games?status=waiting").ok["items"] == []
    assert stranger.accept(forgotten)["status"] == "waiting"
    rami.work(after=5)
    assert stranger.game(forgotten)["status"] == "waiting"
    assert child.move(other, "resign").ok
    rami.work(after=1)
    assert stranger.game(forgotten)["status"] == "playing"


def test_a_game_with_no_clock_keeps_nobody_from_their_table(rami):
    child = rami.guest()
    table = child.create()
    begins_another_game(rami, child, turn_seconds=0)

    assert rami.guest().accept(table)["status"] == "playing"


def test_a_player_who_sits_down_while_playing_elsewhere_is_dealt_in(rami):
    program = rami.guest()
    begins_another_game(rami, program)

    assert rami.guest().accept(program.create())["status"] == "playing"


def test_players_at_several_tables_are_dealt_in_once_each_says_ready(rami):
    first, second = rami.guest(), rami.guest()
    table = second.accept(first.create(players=3))
    for player in (first, second):
        begins_another_game(rami, player)
    rami.guest().accept(table)

    statuses = [player.move(table, "ready").ok["status"] for player in (first, second)]

    assert statuses == ["waiting", "playing"]


def test_a_yes_to_a_rematch_does_not_deal_in_a_child_who_has_begun_another_game(rami):
    asker, other, game = rami.duel()
    assert other.move(game, "resign").ok
    assert asker.move(game, "rematch").ok
    begins_another_game(rami, asker)

    assert other.move(game, "rematch").ok["status"] == "waiting"


def online(viewer, game):
    items = viewer.get(f"/v1/games/{game['id']}/presence").ok["items"]
    return {item["seat"]: item["online"] for item in items}


def test_a_game_says_which_seats_are_online_to_those_who_may_see_it(rami):
    maker, friend = rami.guest(), rami.guest()
    game = friend.accept(maker.create(2, players=4, bots=["easy"]))
    assert online(friend, game) == {0: True, 1: True, 2: False, 3: True}

    rami.work(after=31)

    assert online(friend, game) == {0: False, 1: True, 2: False, 3: True}
    assert rami.guest().get(f"/v1/games/{game['id']}/presence").status == 404


def test_an_old_game_is_no_way_to_watch_when_a_child_is_online(rami):
    lea, tom, game = rami.duel()
    assert tom.move(game, "resign").ok
    assert online(lea, game) == {0: True, 1: True}

    rami.work(after=601)

    assert lea.get(f"/v1/games/{game['id']}/presence").error == (409, "game_over")


def test_a_portal_sees_who_is_online_through_any_process(rami):
    portal, other = rami.portal(), rami.another()
    here, idle = portal.player(), portal.player()
    come_back(here.via(other.client))
    other.work()

    listed = {player["id"]: player["online"] for player in portal.get("/v1/players").ok["items"]}
    assert listed == {here.id: True, idle.id: False}
    rami.work(after=31)
    assert portal.get(f"/v1/players/{here.id}").ok["online"] is False


def test_a_stream_tells_of_players_who_come_and_go_and_of_a_process_that_dies(rami):
    other = rami.another()
    lea, tom, game = rami.duel(options={"turn_seconds": 0})
    path = f"/v1/games/{game['id']}/stream?include=game,presence"

    with rami.app.test_client().get(path, headers=lea.auth) as answer:
        pushed = (part.partition(b"event: presence\ndata: ")[2] for part in answer.response)
        toms = (json.loads(text)["items"][1]["online"] for text in pushed if text)
        assert next(toms)
        rami.work(after=31)
        assert not next(toms)
        come_back(tom.via(other.client))
        assert next(toms)
        other.services.heartbeat.stop()
        assert not next(toms)


@pytest.mark.parametrize("by", ["a change", "a sign-in"])
def test_a_child_who_changes_group_leaves_the_tables_that_wait_in_the_old_one(rami, by):
    portal = rami.portal()
    moved, other = portal.player(group="A", external_id="7"), portal.player(group="A")
    begun, assigned = other.accept(moved.create()), portal.create(player_ids=[moved.id])
    own, joined = moved.create(), moved.accept(other.create(players=3))
    quick = moved.post("/v1/quick-play", {"level": 1}).ok
    rematch = other.accept(moved.create())
    assert other.move(rematch, "resign").ok
    rematch = other.move(rematch, "rematch").ok

    if by == "a change":
        assert portal.request("PATCH", f"/v1/players/{moved.id}", {"group": "B"}).ok
    else:
        portal.player(group="B", external_id="7")

    assert [portal.game(game)["status"] for game in (own, quick, rematch)] == ["ended"] * 3
    assert kinds(other.game(joined)) == ["human", "open", "open"]
    assert moved.game(begun)["status"] == other.accept(assigned)["status"] == "playing"


def test_a_missed_deal_is_no_way_back_into_a_former_group(rami):
    portal = rami.portal()
    moved, other = portal.player(group="A"), portal.player(group="A")
    game = moved.create()
    rami.work(after=31)
    other.accept(game)
    rami.work(after=60)
    assert portal.request("PATCH", f"/v1/players/{moved.id}", {"group": "B"}).ok

    assert moved.move(game, "join").error == (403, "forbidden")
