import json
from pathlib import Path

import pytest

from tests.deals import QUICK_WIN, win_quickly

EXAMPLE = json.loads((Path(__file__).parents[1] / "game" / "example-game.json").read_text())


def test_the_example_game_over_http(live):
    players = [live.client.player(name) for name in ("Léa", "李", "🦎")]
    game = players[0].create(players=3, deals=[EXAMPLE["deal"]])
    players[1].accept(game)
    players[2].accept(game)

    for turn in EXAMPLE["turns"]:
        player = players[turn["seat"]]
        drawn = player.move(game, "draw", pile=turn["pile"]).ok
        assert (drawn["turn"]["number"], drawn["you"]["drawn"]) == (turn["turn"], turn["draws"])
        if "new_stock" in turn:
            assert (drawn["stock_size"], drawn["discard_top"]) == (len(turn["new_stock"]), None)
        game = player.move(game, "discard", card=turn["discards"]).ok
        assert game["you"]["hand"] == turn["hand"]

    end = EXAMPLE["end"]
    assert game["result"] == {"winner": end["winner"], "reason": "points"}
    assert game["last_round"]["runs"] == end["runs"]
    assert [seat["points"] for seat in game["seats"]] == end["points"]
    assert [seat["name"] for seat in game["seats"]] == ["Léa", "李", "🦎"]
    assert (game["stock_size"], game["discard_top"]) == (len(end["stock"]), end["discard_pile"][-1])


def test_a_game_tells_its_viewer_their_legal_moves(rami):
    first, second, game = rami.duel(deals=[QUICK_WIN])
    assert game["you"]["can_draw"] == ["stock", "discard"]
    assert second.game(game)["you"]["can_draw"] == []

    assert first.move(game, "draw", pile="stock").ok["you"] == {
        "seat": 0,
        "hand": ["4", "5", "6", "9"],
        "drawn": "5",
        "can_draw": [],
        "can_discard": ["4", "5", "6", "9"],
        "can_rami": ["9"],
        "hint": None,
    }


@pytest.mark.parametrize(
    ("drawn", "seat", "move", "body", "code"),
    [
        (False, 1, "draw", {"pile": "stock"}, "not_your_turn"),
        (False, 0, "discard", {"card": "4"}, "wrong_phase"),
        (True, 0, "draw", {"pile": "discard"}, "wrong_phase"),
        (True, 0, "discard", {"card": "12"}, "card_not_in_hand"),
        (True, 0, "rami", {"card": "4"}, "not_rami"),
        (False, 0, "draw", {"pile": "stock", "expected_version": 3}, "version_conflict"),
        (False, 1, "resign", {"expected_version": 0}, "version_conflict"),
        (False, 1, "leave", {}, "already_started"),
        (False, 0, "start", {}, "already_started"),
    ],
)
def test_a_refused_move_changes_nothing(rami, drawn, seat, move, body, code):
    *players, game = rami.duel(deals=[QUICK_WIN])
    if drawn:
        assert players[0].move(game, "draw", pile="stock").ok
    before = rami.snapshot()

    assert players[seat].move(game, move, key="k", **body).error == (409, code)
    assert rami.snapshot() == before


def test_moves_wait_for_the_deal_and_stop_at_the_end(rami):
    guest = rami.guest()
    game = guest.create(deals=[QUICK_WIN])
    assert guest.move(game, "draw", pile="stock").error == (409, "not_started")
    assert guest.move(game, "resign").error == (409, "not_started")

    win_quickly(guest, guest.move(game, "start").ok)

    assert guest.move(game, "draw", pile="stock").error == (409, "game_over")


def test_under_manual_declaring_a_false_call_is_explained_and_a_true_one_wins(rami):
    first, _, game = rami.duel(deals=[QUICK_WIN], options={"declare": "manual"})
    assert first.move(game, "draw", pile="stock").ok["you"]["can_rami"] is None

    assert first.move(game, "rami", card="4").json["cards"] == ["9"]
    assert first.move(game, "rami", card="9").ok["result"] == {"winner": 0, "reason": "points"}


def test_resigning_gives_the_last_seat_the_game(rami):
    _, second, game = rami.duel()

    assert second.move(game, "resign").ok["result"] == {"winner": 0, "reason": "forfeit"}


def test_a_spectator_may_look_but_not_move_and_a_stranger_may_do_neither(rami):
    first, stranger = rami.guest(), rami.guest()
    public = first.create(bots=["easy"], options={"visibility": "public"})
    private = first.create(bots=["easy"])

    assert stranger.game(public)["you"] is None
    assert stranger.move(public, "draw", pile="stock").error == (403, "not_seated")
    assert stranger.get(f"/v1/games/{private['id']}").error == (404, "not_found")
    assert stranger.move(private, "resign", expected_version=0).error == (404, "not_found")


def test_a_stale_cache_neither_refuses_a_good_move_nor_allows_a_bad_one(rami):
    first, second, game = rami.duel(deals=[QUICK_WIN])
    elsewhere = rami.another().client
    assert first.via(elsewhere).move(game, "draw", pile="stock").ok

    assert first.move(game, "draw", pile="stock").error == (409, "wrong_phase")
    assert first.via(elsewhere).move(game, "discard", card="5").ok
    assert second.move(game, "draw", pile="discard").ok["you"]["drawn"] == "5"


def test_the_game_at_each_past_version_is_what_its_viewer_saw_then(rami):
    first, second, game = rami.duel(options={"points_to_win": 2})
    seen = {}
    while game["status"] != "ended":
        for player in (first, second):
            game = player.game(game)
            seen[player, game["version"]] = game
        rami.clock.advance(1)
        player = (first, second)[game["turn"]["seat"]]
        game = player.play_turn(player.game(game))

    for (player, version), then in seen.items():
        assert player.game(game, f"?at={version}") == then
    for version in range(1, game["version"] + 1):
        assert first.game(game, f"?at={version}")["version"] == version
    too_late = first.get(f"/v1/games/{game['id']}?at={game['version'] + 1}")
    assert too_late.error == (422, "invalid_request")


def test_the_export_waits_for_the_end(rami):
    first, _, game = rami.duel(deals=[QUICK_WIN])
    path = f"/v1/games/{game['id']}/export"
    assert first.get(path).error == (409, "game_not_over")

    win_quickly(first, game)

    export = first.get(path).ok
    assert export["events"] == first.events(game)
    assert export["key_id"] == rami.client.get("/v1/signing-keys").ok["keys"][0]["kid"]


@pytest.mark.parametrize("prefer", ["return=minimal", 'respond-async, Return = "minimal"; x=1'])
def test_a_minimal_answer_holds_the_version_the_hash_and_the_card_drawn(rami, prefer):
    first, _, game = rami.duel(deals=[QUICK_WIN])

    answer = first.post(
        f"/v1/games/{game['id']}/draw", {"pile": "stock"}, headers={"Prefer": prefer}
    )

    assert answer.ok == {"version": 5, "hash": first.game(game)["hash"], "drawn": "5"}
    assert answer.headers["Preference-Applied"] == "return=minimal"


def test_what_generated_clients_send_for_nothing_and_for_a_number_is_understood(rami):
    body = b'{"level": 2.0, "players": 4.0, "player_ids": [], "bots": [], "deals": []}'

    assert len(rami.guest().post("/v1/games", body).ok["seats"]) == 4
