import pytest
from redis.exceptions import ConnectionError

from tests.portals.games import cancelled_game, read_feed, seat_two, won_game


def ids(games):
    return [game.get("id") or game["game_id"] for game in games]


def test_a_portal_seats_its_players_in_order_and_bots_last(portal):
    first, second = portal.player(external_id="a"), portal.player(external_id="b")

    game = portal.create(2, player_ids=[second.id, first.id], bots=["easy"], reference="cup/7 🦎")

    assert (game["status"], game["you"], game["reference"]) == ("playing", None, "cup/7 🦎")
    assert [seat["external_id"] for seat in game["seats"]] == ["b", "a", None]
    seen = first.game(game)
    assert seen["you"]["seat"] == 1
    assert [seat["external_id"] for seat in seen["seats"]] == [None] * 3


def test_seats_left_open_are_taken_by_invitation_or_filled_by_the_portal(portal):
    game = portal.create(players=3, player_ids=[portal.player().id])

    assert portal.player("Tom").accept(game)["status"] == "waiting"

    seats = portal.move(game, "start", fill_with="easy").ok["seats"]
    assert [seat["kind"] for seat in seats] == ["human", "human", "bot"]


def test_players_who_cannot_be_seated_are_refused_and_nothing_changes(rami, portal):
    four = [portal.player().id for _ in range(4)]
    before = rami.snapshot()

    for player_ids in ([four[0]] * 2, ["0" * 20], ["user-1"], four):
        refused = portal.post("/v1/games", {"level": 1, "player_ids": player_ids})
        assert refused.error == (422, "invalid_request")
    assert rami.snapshot() == before


@pytest.mark.parametrize("fields", [{"player_ids": ["0" * 20]}, {"reference": "mine"}])
def test_a_player_cannot_make_a_game_as_a_portal_does(portal, fields):
    assert portal.player().post("/v1/games", {"level": 1, **fields}).error == (403, "forbidden")


def test_a_table_of_bots_plays_itself_to_a_result(rami, portal, receiver, deliver):
    game = portal.create(bots=["normal", "easy"], options={"bot_delay_ms": 0})

    rami.work()
    deliver()

    assert portal.game(game)["status"] == "ended"
    assert ids(read_feed(portal)[0]) == [*receiver.ended_games()] == [game["id"]]


def test_a_portal_lists_all_of_its_games_and_can_filter_them(rami, portal):
    player, _, playing = seat_two(portal)
    rami.clock.advance(1)
    private = player.create(2)
    rami.clock.advance(1)
    ended = cancelled_game(portal)

    def listed(query):
        return ids(portal.get(f"/v1/games?{query}").ok["items"])

    assert listed("") == ids([ended, private, playing])
    assert listed("status=playing") == ids([playing])
    assert listed("level=2") == ids([private])
    assert listed(f"player_id={player.id}") == ids([private, playing])


def test_only_the_portal_cancels_and_only_once(portal):
    player, _, game = seat_two(portal)

    assert player.move(game, "cancel").error == (403, "forbidden")
    assert portal.move(game, "cancel").ok["result"] == {"winner": None, "reason": "cancelled"}
    assert portal.move(game, "cancel").error == (409, "game_over")
    assert player.move(game, "draw", pile="stock").error == (409, "game_over")


def test_as_seat_shows_the_portal_what_that_player_sees_and_saw(portal):
    first, second, game = seat_two(portal)
    assert first.move(game, "draw", pile="stock").ok

    for seat, player in enumerate([first, second]):
        assert portal.game(game, f"?as_seat={seat}")["you"] == player.game(game)["you"]
        assert (
            portal.game(game, f"?as_seat={seat}&at=4")["you"] == player.game(game, "?at=4")["you"]
        )
        assert portal.events(game, f"?as_seat={seat}") == player.events(game)
    assert portal.events(game)[-1]["data"]["card"] is None
    assert portal.get(f"/v1/games/{game['id']}?as_seat=2").error == (422, "invalid_request")


def test_as_seat_is_for_portals_and_only_reads(rami, portal):
    _, second, game = seat_two(portal)
    path, before = f"/v1/games/{game['id']}", rami.snapshot()

    for route in ("", "/events"):
        assert second.get(f"{path}{route}?as_seat=0").error == (403, "forbidden")
        assert portal.get(f"{path}{route}?as_seat=0").ok
    card = {"card": "1"}
    for move, body in {"draw": {"pile": "stock"}, "discard": card, "rami": card}.items():
        assert portal.post(f"{path}/{move}?as_seat=0", body).status in (403, 422)
    for move in ("resign", "leave", "join"):
        assert portal.post(f"{path}/{move}?as_seat=0").status in (403, 422)
    assert {key: kept for key, kept in rami.snapshot().items() if b"{actions}" not in key} == before


def test_the_feed_tells_each_result_as_its_webhook_does(portal, receiver, deliver):
    won_game(portal, reference="cup/7")
    seat_two(portal)

    deliver()

    told = [post.data for post in receiver.posts if post.type == "game.ended"]
    assert read_feed(portal)[0] == told
    assert len(told) == 1


def test_a_cursor_misses_no_game_that_ends_in_the_same_millisecond(portal):
    nothing, cursor = read_feed(portal)
    earlier = [cancelled_game(portal) for _ in range(5)]
    first_read, cursor = read_feed(portal, cursor, limit=2)
    later = [cancelled_game(portal) for _ in range(3)]

    second_read, cursor = read_feed(portal, cursor, limit=2)

    assert (nothing, ids(first_read), ids(second_read)) == ([], ids(earlier), ids(later))
    assert read_feed(portal, cursor) == ([], cursor)


def test_a_cursor_misses_no_game_that_is_filed_late(rami, portal, monkeypatch):
    def fail(*_):
        raise ConnectionError

    with monkeypatch.context() as patch:
        patch.setattr(rami.store.feed, "note", fail)
        late = cancelled_game(portal)
    rami.clock.advance(60)
    prompt = cancelled_game(portal)
    results, cursor = read_feed(portal)
    assert ids(results) == ids([prompt])

    for news in ([late], []):
        rami.services.tables.publish(late["id"], late["version"])
        results, cursor = read_feed(portal, cursor)
        assert ids(results) == ids(news)
