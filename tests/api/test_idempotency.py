from tests.deals import QUICK_WIN, win_quickly


def test_a_retry_gets_the_first_answer_after_later_moves_and_from_another_process(rami):
    first, _, game = rami.duel(deals=[QUICK_WIN])
    answer = first.move(game, "draw", pile="stock", key="k").ok
    assert first.move(game, "discard", card="9").ok
    before = rami.snapshot()

    assert first.move(game, "draw", pile="stock", key="k").ok == answer
    assert first.via(rami.another().client).move(game, "draw", pile="stock", key="k").ok == answer
    assert rami.snapshot() == before


def test_a_retry_is_not_taken_for_the_same_move_of_a_later_turn(rami):
    first, _, game = rami.duel(level=3)
    answer = first.move(game, "draw", pile="stock", key="k").ok
    rami.work(after=65)
    rami.work(after=60)

    assert first.game(game)["you"]["can_draw"]
    assert first.move(game, "draw", pile="stock", key="k").ok == answer


def test_a_key_cannot_be_used_for_another_request(rami):
    first, _, game = rami.duel(deals=[QUICK_WIN])
    assert first.move(game, "draw", pile="stock", key="k").ok

    for move, body in [("draw", {"pile": "discard"}), ("discard", {"card": "9"}), ("resign", {})]:
        assert first.move(game, move, key="k", **body).error == (422, "idempotency_key_reused")


def test_a_null_field_and_the_order_of_fields_do_not_make_another_request(rami):
    guest = rami.guest()
    game = guest.post("/v1/games", {"level": 1, "players": 3}, key="k").ok

    assert guest.post("/v1/games", {"players": 3, "bots": None, "level": 1}, key="k").ok == game


def test_a_key_belongs_to_its_caller_and_its_game(rami):
    first, second, game = rami.duel(deals=[QUICK_WIN])
    assert first.move(game, "draw", pile="stock", key="k").ok
    assert first.move(game, "discard", card="5").ok

    assert second.move(game, "draw", pile="stock", key="k").ok["you"]["seat"] == 1
    other = first.post("/v1/games", {"level": 1, "bots": ["easy"]}, key="k").ok
    assert first.move(other, "draw", pile="discard", key="k").ok["version"] == 5


def test_a_refusal_is_not_remembered(rami):
    first, _, game = rami.duel(deals=[QUICK_WIN])
    assert first.move(game, "discard", card="9", key="k").error == (409, "wrong_phase")
    assert first.post("/v1/games", {"level": 1, "players": 4}, key="k").status == 422

    assert first.move(game, "draw", pile="stock", key="k").ok
    assert first.post("/v1/games", {"level": 2, "players": 4}, key="k").ok


def test_creating_twice_with_one_key_makes_one_game(rami):
    guest = rami.guest()
    game = guest.post("/v1/games", {"level": 1}, key="k").ok
    rami.guest().accept(game)

    retry = guest.post("/v1/games", {"level": 1}, key="k")

    assert (retry.status, retry.json) == (201, game)
    assert len(guest.get("/v1/games").ok["items"]) == 1
    assert guest.post("/v1/games", {"level": 2}, key="k").error == (422, "idempotency_key_reused")


def test_a_retry_finishes_a_creation_that_was_cut_short(rami, monkeypatch):
    guest = rami.guest()
    with monkeypatch.context() as broken:
        broken.setattr(rami.store.logs, "append", lambda _: rami.redis.execute_command("NO-SUCH"))
        assert guest.post("/v1/games", {"level": 1}, key="k").error == (503, "unavailable")

    game = guest.post("/v1/games", {"level": 1}, key="k").ok

    assert list(rami.store.logs.ids()) == [game["id"]]


def test_a_retried_leave_is_answered_although_the_table_is_no_longer_in_sight(rami):
    game, friend = rami.guest().create(players=3), rami.guest()
    friend.accept(game)
    answer = friend.move(game, "leave", key="k").ok

    assert friend.move(game, "leave", key="k").ok == answer


def test_a_retried_quick_play_gets_the_same_table_after_it_has_started(rami):
    first, second = rami.guest(), rami.guest()
    answers = [
        player.post("/v1/quick-play", {"level": 1}, key="k").ok for player in (first, second)
    ]
    assert rami.guest().post("/v1/quick-play", {"level": 1}).ok["id"] != answers[0]["id"]

    retries = [
        player.post("/v1/quick-play", {"level": 1}, key="k").ok for player in (first, second)
    ]

    assert retries == answers


def test_a_retried_rematch_gets_the_first_answer(rami):
    first, second, game = rami.duel(deals=[QUICK_WIN])
    win_quickly(first, game)
    answer = first.move(game, "rematch", key="k").ok
    assert second.move(game, "rematch").ok["status"] == "playing"

    assert first.move(game, "rematch", key="k").ok == answer


def test_a_portals_retry_gets_its_game_although_a_player_has_since_been_banned(rami):
    portal = rami.portal()
    player, stranger = portal.player(), rami.guest()
    plan = {"level": 1, "player_ids": [player.id]}
    game = portal.post("/v1/games", plan, key="k").ok
    assert portal.request("PATCH", f"/v1/players/{player.id}", {"banned": True}).ok

    assert portal.post("/v1/games", plan, key="k").ok == game
    assert portal.post("/v1/games", plan | {"player_ids": [stranger.id]}, key="k").status == 422
