"""One stream for all of a player's games."""

from itertools import islice

import pytest
import requests

from tests.clients import Stream
from tests.deals import QUICK_WIN, win_quickly

PATH = "/v1/players/me/stream"


def follow(player):
    return Stream(requests.get(player.url + PATH, headers=player.auth, stream=True, timeout=45))


def until(stream, condition):
    """The games that came, up to the first that meets the condition."""
    games = []
    for name, _, game in stream:
        if name == "synced":
            continue
        assert name == "game"
        games.append(game)
        if condition(game):
            return games
    pytest.fail("The stream ended")


def test_it_opens_with_each_live_game_and_then_sends_each_change(live):
    lea, tom = live.client.player(), live.client.player()
    ended = win_quickly(lea, tom.accept(lea.create(deals=[QUICK_WIN])))
    games = {game["id"]: game for game in (tom.accept(lea.create()) for _ in range(20))}

    with follow(tom) as stream:
        assert {game["id"]: game for _ in games for game in until(stream, bool)} == games
        for game in list(games.values())[::7]:
            drawn = lea.move(game, "draw", pile="stock").ok
            [seen] = until(stream, bool)
            assert (seen["hash"], seen["you"]["seat"]) == (drawn["hash"], 1)
    assert ended["id"] not in games


@pytest.mark.parametrize("count", [0, 3])
def test_it_says_once_that_the_live_games_have_all_been_sent(live, count):
    lea = live.client.player()
    for _ in range(count):
        lea.create()

    with follow(lea) as stream:
        names = (name for name, _, _ in stream)
        assert list(islice(names, count + 1)) == ["game"] * count + ["synced"]
        lea.create(), lea.create()
        assert list(islice(names, 2)) == ["game", "game"]


def test_it_tells_of_a_new_seat_an_ending_and_a_rematch(live):
    portal = live.portal("Streamed")
    lea, tom = portal.player(), portal.player()

    with follow(tom) as stream:
        game = portal.create(player_ids=[lea.id, tom.id], deals=[QUICK_WIN])
        assert until(stream, bool)[0]["id"] == game["id"]
        win_quickly(lea, game)
        until(stream, lambda seen: seen["result"])
        rematch = lea.move(game, "rematch", start="when_ready").ok

        old, new = until(stream, lambda seen: seen["id"] == rematch["id"])

    assert (old["id"], old["rematch_id"]) == (game["id"], new["id"])


def test_whoever_leaves_a_private_table_hears_no_more_of_it(live):
    lea, tom = live.client.player(), live.client.player()
    game = tom.accept(lea.create(players=3))

    with follow(tom) as stream:
        until(stream, bool)
        assert tom.move(game, "leave").ok
        until(stream, lambda seen: seen["you"] is None)
        assert lea.move(game, "start").ok
        own = tom.create()

        assert until(stream, bool)[0]["id"] == own["id"]


def test_its_ticket_opens_it_alone_and_ends_with_the_token(live):
    lea = live.client.player()
    game = lea.create()
    url = lea.post(f"{PATH}-tickets").ok["url"]
    query = url.partition("?")[2]

    assert live.client.get(f"/v1/games/{game['id']}/stream?{query}").status == 401
    with Stream(requests.get(live.url + url, stream=True, timeout=45)) as stream:
        assert until(stream, bool) == [game]
        assert lea.request("DELETE", "/v1/players/me/tokens").status == 204
        assert [name for name, _, _ in stream] == ["synced"]
    assert live.client.get(url).status == 401
