import pytest

from tests.deals import QUICK_WIN, win_quickly

PUBLIC = {"visibility": "public"}


def listed(client, query=""):
    return [game["id"] for game in client.get(f"/v1/games{query}").ok["items"]]


def test_the_levels_are_given_as_data(rami):
    levels = rami.client.get("/v1/levels").ok["items"]

    assert [(level["winning_hands"], len(level["cards"]), level["runs"]) for level in levels] == [
        (16, 16, [3]),
        (34, 33, [4]),
        (924, 33, [3, 4]),
    ]


def test_the_creator_takes_the_first_seat_and_bots_the_last(rami):
    answer = rami.guest().post("/v1/games", {"level": 2, "players": 4, "bots": ["easy", "hard"]})

    game = answer.ok
    assert (answer.status, answer.headers["Location"]) == (201, f"/v1/games/{game['id']}")
    assert [seat["difficulty"] or seat["kind"] for seat in game["seats"]] == [
        "human",
        "open",
        "easy",
        "hard",
    ]
    assert (game["status"], game["turn"], game["round"]) == ("waiting", None, None)


@pytest.mark.parametrize("typed", ["{0}{1}", "{0}-{1}", "%20{0}%20{1}%20", "{0}–{1}"])  # noqa: RUF001
def test_an_invite_code_forgives_case_spaces_and_dashes(rami, typed):
    code = rami.guest().create()["invite_code"].lower()

    game = rami.guest().post(f"/v1/invites/{typed.format(code[:3], code[3:])}/join").ok

    assert (game["status"], game["you"]["seat"], game["invite_code"]) == ("playing", 1, None)


def test_a_late_friend_hears_that_the_table_is_full(rami):
    game = rami.guest().create()
    rami.guest().accept(game)

    assert rami.guest().post(f"/v1/invites/{game['invite_code']}/join").error == (409, "table_full")


def test_only_a_public_table_can_be_joined_by_its_id(rami):
    host, stranger = rami.guest(), rami.guest()
    public = host.create(options=PUBLIC)

    assert stranger.move(host.create(), "join").error == (404, "not_found")
    assert stranger.game(public)["invite_code"] is None
    assert stranger.move(public, "join").ok["options"]["first_leader"] == "random"


def test_a_seat_that_is_left_opens_again(rami):
    game, friend = rami.guest().create(players=3), rami.guest()
    friend.accept(game)

    assert friend.move(game, "leave").ok["seats"][1]["kind"] == "open"
    assert listed(friend) == []
    assert friend.accept(game)["you"]["seat"] == 1
    assert listed(friend) == [game["id"]]


def test_a_table_is_cancelled_when_its_creator_leaves(rami):
    host = rami.guest()
    game = host.create()

    assert host.move(game, "leave").ok["result"] == {"winner": None, "reason": "cancelled"}
    assert host.game(game)["status"] == "ended"


def test_only_the_creator_can_stop_waiting(rami):
    host, friend = rami.guest(), rami.guest()
    game = host.create(players=3)
    friend.accept(game)

    assert friend.move(game, "start").error == (403, "forbidden")
    assert host.move(game, "cancel").error == (403, "forbidden")
    assert host.move(game, "start", fill_with="easy").ok["seats"][2]["difficulty"] == "easy"


def test_a_list_holds_public_tables_and_ones_own_games_newest_first(rami):
    me, other, games = rami.guest(), rami.guest(), {}
    for name, player, fields in [
        ("mine", me, {"bots": ["easy"]}),
        ("hidden", other, {}),
        ("theirs", other, {"level": 2, "options": PUBLIC}),
        ("both", me, {"options": PUBLIC}),
    ]:
        rami.clock.advance(1)
        games[name] = player.create(**fields)["id"]

    for query, names in {
        "": "both theirs mine",
        "?status=waiting": "both theirs",
        "?status=playing": "mine",
        "?level=2": "theirs",
        "?player_id=me": "both mine",
    }.items():
        assert listed(me, query) == [games[name] for name in names.split()], query
    assert me.get(f"/v1/games?player_id={other.id}").error == (403, "forbidden")


def test_pages_hold_each_game_once_while_games_start_and_end(rami):
    guest = rami.guest()
    games = [guest.create(level=1 + n % 3, options=PUBLIC) for n in range(7)]
    page = guest.get("/v1/games?limit=3").ok
    seen = page["items"]
    for game in games[::2]:
        assert guest.move(game, "start").ok

    while page["next_cursor"]:
        page = guest.get(f"/v1/games?limit=3&cursor={page['next_cursor']}").ok
        seen += page["items"]

    assert sorted(game["id"] for game in seen) == sorted(game["id"] for game in games)


def test_quick_play_gathers_players_who_ask_for_the_same_table(rami):
    first, ask = rami.guest(), {"level": 2, "players": 3}
    game = first.post("/v1/quick-play", ask).ok

    assert first.post("/v1/quick-play", ask).ok == game
    assert rami.guest().post("/v1/quick-play", {"level": 2}).ok["id"] != game["id"]
    assert rami.guest().post("/v1/quick-play", ask).ok["you"]["seat"] == 1
    assert rami.guest().post("/v1/quick-play", ask).ok["status"] == "playing"
    assert first.post("/v1/quick-play", ask).ok["id"] != game["id"]


def test_quick_play_completes_the_oldest_public_table_with_the_same_settings(rami):
    older = rami.guest().create(options=PUBLIC)
    rami.clock.advance(1)
    rami.guest().create(options=PUBLIC)
    player = rami.guest()

    game = player.post("/v1/quick-play", {"level": 1}, key="k").ok

    assert (game["id"], game["status"]) == (older["id"], "playing")
    assert player.post("/v1/quick-play", {"level": 1}, key="k").ok == game


def test_quick_play_passes_over_a_table_that_is_another_game_or_would_keep_it_waiting(rami):
    player = rami.guest()
    player.accept(rami.guest().create(players=3))
    player.create(options=PUBLIC)
    rami.guest().create(2, options=PUBLIC)
    rami.guest().create(players=3, options=PUBLIC)
    rami.guest().create(players=3, bots=["hard"], options=PUBLIC)
    for option in ({"points_to_win": 2}, {"turn_seconds": 30}, {"declare": "manual"}):
        rami.guest().create(options=PUBLIC | option)

    for players in (2, 3):
        assert player.post("/v1/quick-play", {"level": 1, "players": players}).ok["bots_fill_at"]


def test_a_second_quick_play_takes_no_second_seat_at_a_table_that_has_opened_since(rami):
    player = rami.guest()
    game = player.post("/v1/quick-play", {"level": 1}).ok
    rami.guest().create(options=PUBLIC)

    assert player.post("/v1/quick-play", {"level": 1}).ok == game


def test_bots_fill_a_quick_play_table_after_twenty_seconds(rami):
    guest = rami.guest()
    game = guest.post("/v1/quick-play", {"level": 1, "players": 3}).ok

    assert (game["creator_id"], game["bots_fill_at"]) == (None, "2027-01-15T08:00:20.000Z")
    rami.work(after=19.999)
    assert guest.game(game)["status"] == "waiting"
    rami.work(after=0.001)
    assert [seat["kind"] for seat in guest.game(game)["seats"]] == ["human", "bot", "bot"]


def test_a_quick_play_table_carries_on_when_its_first_player_leaves(rami):
    first, second, ask = rami.guest(), rami.guest(), {"level": 1, "players": 3}
    game = first.post("/v1/quick-play", ask).ok
    assert second.post("/v1/quick-play", ask).ok

    assert first.move(game, "leave").ok["status"] == "waiting"
    assert second.move(game, "leave").ok["result"]["reason"] == "cancelled"
    assert first.post("/v1/quick-play", ask).ok["id"] != game["id"]


def test_a_rematch_is_one_new_game_with_fresh_cards_and_the_next_leader(rami):
    first, second, game = rami.duel(deals=[QUICK_WIN], options={"turn_seconds": 30})
    assert first.move(game, "rematch").error == (409, "game_not_over")
    win_quickly(first, game)

    asked, new = (player.move(game, "rematch").ok for player in (second, first))

    assert asked["id"] == new["id"] == first.game(game)["rematch_id"]
    assert [seat["player_id"] for seat in new["seats"]] == [first.id, second.id]
    assert (new["leader"], new["scripted"], new["status"]) == (1, False, "playing")
    assert new["options"] == game["options"] | {"start": "when_ready"}
    assert new["seed_commitment"] != game["seed_commitment"]


def test_there_is_no_rematch_for_a_spectator_or_with_an_erased_player(rami):
    first, second = rami.guest(), rami.guest()
    game = second.move(first.create(options=PUBLIC), "join").ok
    assert second.request("DELETE", "/v1/players/me").status == 204

    assert rami.guest().move(game, "rematch").error == (403, "not_seated")
    assert first.move(game, "rematch").error == (403, "forbidden")


def test_a_rematch_passes_the_first_lead_on_however_many_rounds_were_played(rami):
    first, second, game = rami.duel(deals=[QUICK_WIN], options={"points_to_win": 2})
    assert win_quickly(first, game)["leader"] == 1
    assert first.move(game, "resign").ok

    assert [player.move(game, "rematch").ok for player in (first, second)][-1]["leader"] == 1


def test_anyone_seated_at_a_quick_play_table_can_stop_waiting(rami):
    guest = rami.guest()
    game = guest.post("/v1/quick-play", {"level": 1}).ok

    assert rami.guest().move(game, "start").error == (403, "forbidden")
    assert guest.move(game, "start").ok["status"] == "playing"


def test_a_player_just_banned_through_another_process_takes_no_seat(rami):
    portal = rami.portal()
    player, game = portal.player(), portal.create()
    assert player.get("/v1/games").ok
    elsewhere = portal.via(rami.another().client)

    assert elsewhere.request("PATCH", f"/v1/players/{player.id}", {"banned": True}).ok

    assert player.post(f"/v1/invites/{game['invite_code']}/join").error == (403, "forbidden")
