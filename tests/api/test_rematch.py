"""A rematch is dealt only to those who have each said yes."""

import pytest

READY = {"start": "when_ready"}


def ended_game_of(*players, **options):
    game = players[0].create(players=len(players), options=options)
    for player in players[1:]:
        player.accept(game)
    for player in players[1:]:
        assert player.move(game, "resign").ok
    return game


def guests(rami, count):
    return [rami.guest() for _ in range(count)]


def decline(player, game):
    return player.request("DELETE", f"/v1/games/{game['id']}/rematch")


def seated(game):
    return [seat["player_id"] for seat in game["seats"]]


def change(portal, player, **fields):
    assert portal.request("PATCH", f"/v1/players/{player.id}", fields).ok


@pytest.mark.parametrize("seconds", [60, 0])
def test_being_online_is_no_yes_and_asking_is_one(rami, seconds):
    lea, tom = guests(rami, 2)
    game = ended_game_of(lea, tom, turn_seconds=seconds)

    for _ in range(2):
        rematch = lea.move(game, "rematch").ok
        assert [seat["ready"] for seat in tom.game(rematch)["seats"]] == [True, False]
    assert lea.move(rematch, "start").ok["status"] == "waiting"

    dealt = tom.move(game, "rematch").ok
    assert (dealt["status"], dealt["rematch_of"]) == ("playing", game["id"])
    assert tom.events(dealt)[0]["data"]["rematch_of"] == game["id"]


def test_a_client_that_knows_the_check_says_yes_with_its_entropy(rami):
    lea, tom = guests(rami, 2)
    game = ended_game_of(lea, tom)
    assert lea.move(game, "rematch").ok

    rematch = tom.move(game, "rematch", **READY).ok

    assert rematch["status"] == "waiting"
    assert tom.move(rematch, "ready", entropy="ab" * 32).ok["status"] == "playing"


def test_a_rematch_against_bots_is_dealt_at_once(rami):
    lea = rami.guest()
    game = lea.create(bots=["easy"], options=READY)
    assert lea.move(game, "ready").ok
    assert lea.move(game, "resign").ok

    assert lea.move(game, "rematch").ok["status"] == "playing"


@pytest.mark.parametrize("after", [0, 60])
@pytest.mark.parametrize("who", ["asker", "asked"])
def test_either_player_calls_a_rematch_of_two_off(rami, who, after):
    lea, tom = guests(rami, 2)
    game = ended_game_of(lea, tom)
    rematch = lea.move(game, "rematch").ok
    rami.work(after=after)

    for _ in range(2):
        assert decline(lea if who == "asker" else tom, game).status == 204

    assert lea.game(rematch)["result"] == {"winner": None, "reason": "cancelled"}
    assert tom.get("/v1/games?status=waiting").ok["items"] == []


def test_only_a_player_declines_and_only_before_the_deal(rami):
    lea, tom = guests(rami, 2)
    game = ended_game_of(lea, tom, visibility="public")
    assert (decline(tom, game).status, tom.game(game)["rematch_id"]) == (204, None)
    assert lea.move(game, "rematch").ok

    assert decline(rami.guest(), game).error == (403, "not_seated")
    assert tom.move(game, "rematch").ok
    assert decline(tom, game).error == (409, "already_started")


@pytest.mark.parametrize("third", ["declines", "says nothing"])
def test_two_who_said_yes_go_on_without_the_third_and_are_not_asked_again(rami, third):
    lea, tom, zoe = guests(rami, 3)
    game = ended_game_of(lea, tom, zoe)
    rematch = lea.move(game, "rematch").ok
    if third == "declines":
        assert decline(zoe, game).status == 204
    assert tom.move(game, "rematch").ok
    rami.work(after=60)

    assert seated(lea.game(rematch)) == [lea.id, tom.id, None]
    assert tom.move(rematch, "start").ok["status"] == "playing"
    assert zoe.move(game, "rematch").error == (404, "not_found")


def test_the_asker_takes_back_only_their_own_yes(rami):
    lea, tom, zoe = guests(rami, 3)
    game = ended_game_of(lea, tom, zoe)
    assert lea.move(game, "rematch").ok
    assert tom.move(game, "rematch").ok

    assert decline(lea, game).status == 204

    assert zoe.move(game, "rematch").ok["status"] == "waiting"
    assert lea.move(game, "rematch").ok["status"] == "playing"


def test_a_late_yes_deals_the_cards_once_the_asker_is_there(rami):
    lea, tom = guests(rami, 2)
    game = ended_game_of(lea, tom)
    rematch = lea.move(game, "rematch").ok
    rami.work(after=60)

    assert tom.move(game, "rematch").ok["status"] == "waiting"
    assert lea.game(rematch)
    rami.work(after=1)

    assert tom.game(rematch)["status"] == "playing"


def test_quick_plays_short_check_does_not_hurry_its_rematch(rami):
    lea, tom = guests(rami, 2)
    *_, game = (player.post("/v1/quick-play", {"level": 1}).ok for player in (lea, tom))
    assert tom.move(game, "resign").ok
    rematch = lea.move(game, "rematch").ok
    rami.work(after=17)

    assert seated(tom.game(rematch)) == [lea.id, tom.id]
    assert tom.move(game, "rematch").ok["status"] == "playing"


def test_a_public_games_rematch_is_not_offered_to_strangers(rami):
    lea, tom, stranger = guests(rami, 3)
    game = ended_game_of(lea, tom, visibility="public")
    rematch = lea.move(game, "rematch").ok
    rami.work(after=60)
    assert seated(lea.game(rematch)) == [lea.id, None]

    assert stranger.get("/v1/games?status=waiting").ok["items"] == []
    assert stranger.game(game)["rematch_id"] is None
    assert stranger.move(rematch, "join").error == (404, "not_found")


def test_a_rematch_is_no_way_round_a_policy(rami):
    portal = rami.portal()
    lea, tom = portal.player(), portal.player()
    assert portal.request("PATCH", "/v1/portal", {"players_may": {"public_tables": True}}).ok
    game = ended_game_of(lea, tom, visibility="public")
    assert portal.request("PATCH", "/v1/portal", {"players_may": {"public_tables": False}}).ok

    assert lea.move(game, "rematch").ok["options"]["visibility"] == "private"


@pytest.mark.parametrize("fields", [{"group": "B"}, {"banned": True}])
def test_a_rematch_leaves_out_whoever_has_been_moved_or_banned(rami, fields):
    portal = rami.portal()
    lea, tom, zoe = (portal.player(group="A") for _ in range(3))
    duel, trio = ended_game_of(lea, tom), ended_game_of(lea, tom, zoe)
    change(portal, tom, **fields)

    assert lea.move(duel, "rematch").error == tom.move(duel, "rematch").error == (403, "forbidden")
    assert seated(lea.move(trio, "rematch").ok) == [lea.id, zoe.id]
    assert zoe.move(trio, "rematch").ok["status"] == "playing"


def test_two_play_again_when_the_third_has_erased_themself(rami):
    lea, tom, zoe = guests(rami, 3)
    game = ended_game_of(lea, tom, zoe)
    assert tom.request("DELETE", "/v1/players/me").status == 204

    assert seated(lea.move(game, "rematch").ok) == [lea.id, zoe.id]
    assert zoe.move(game, "rematch").ok["status"] == "playing"


@pytest.mark.parametrize("seconds", [60, 0])
def test_groups_are_checked_again_at_each_yes(rami, seconds):
    portal = rami.portal()
    lea, tom = portal.player(group="A"), portal.player(group="A")
    games = [ended_game_of(lea, tom, turn_seconds=seconds) for _ in range(2)]
    his, hers = tom.move(games[0], "rematch").ok, lea.move(games[1], "rematch").ok
    # As when the move comes while the rematches are being made, and so frees no seat.
    rami.store.players.set_group(rami.store.players.get(tom.id), "B")

    assert tom.move(games[1], "rematch").error == (403, "forbidden")
    assert tom.move(hers, "ready").error == (403, "forbidden")
    assert lea.move(games[0], "rematch").ok["status"] == "waiting"
    rami.work(after=60)
    assert seated(lea.game(his)) == [lea.id, None]


def test_a_portal_still_seats_a_rematch_itself(rami):
    portal = rami.portal()
    game = portal.create(player_ids=[portal.player(group=group).id for group in "AB"])
    assert portal.move(game, "cancel").ok

    assert portal.move(game, "rematch").ok["status"] == "playing"
