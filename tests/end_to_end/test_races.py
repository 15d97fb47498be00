"""Requests at the same moment, over two API processes."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from tests.deals import QUICK_WIN, win_quickly
from tests.processes import Api, RedisServer


@pytest.fixture(scope="module")
def apis(tmp_path_factory):
    folder = tmp_path_factory.mktemp("races")
    with RedisServer(folder) as redis, Api(folder, redis.url) as one, Api(folder, redis.url) as two:
        yield one.client, two.client


@pytest.fixture
def at_once(apis):
    def run(players, request):
        start = Barrier(len(players))

        def send(number):
            start.wait()
            return request(players[number].via(apis[number % 2]), number)

        with ThreadPoolExecutor(len(players)) as pool:
            return list(pool.map(send, range(len(players))))

    return run


@pytest.mark.parametrize(("key", "successes"), [("same", 20), ("key {}", 1), ("", 1)])
def test_twenty_draws_at_once_draw_one_card(apis, at_once, key, successes):
    player = apis[0].player()
    game = player.create(bots=["easy"])

    answers = at_once(
        [player] * 20, lambda me, n: me.move(game, "draw", pile="stock", key=key.format(n))
    )

    assert Counter(answer.status for answer in answers) == Counter(
        {200: successes, 409: 20 - successes}
    )
    assert len({answer.text for answer in answers if answer.status == 200}) == 1
    assert [event["type"] for event in player.events(game, "?after=4")] == ["drew"]


def test_a_race_for_the_last_seat_has_one_winner(apis, at_once):
    game = apis[0].player().create(options={"visibility": "public"})

    answers = at_once([apis[0].player() for _ in range(10)], lambda me, _: me.move(game, "join"))

    assert [answer.error for answer in answers if answer.status != 200] == [(409, "table_full")] * 9


def test_joining_many_times_at_once_takes_one_seat(apis, at_once):
    game, friend = apis[0].player().create(players=3), apis[0].player()

    at_once([friend] * 10, lambda me, _: me.accept(game))

    assert [seat["kind"] for seat in friend.game(game)["seats"]] == ["human", "human", "open"]


def test_creating_many_times_at_once_with_one_key_makes_one_game(apis, at_once):
    player = apis[0].player()

    games = at_once([player] * 10, lambda me, _: me.post("/v1/games", {"level": 1}, key="k").ok)

    assert games == [games[0]] * 10
    assert len(player.get("/v1/games?player_id=me").ok["items"]) == 1


def test_a_crowd_in_quick_play_fills_tables_and_leaves_no_seat_open(apis, at_once):
    crowd, ask = [apis[0].player() for _ in range(20)], {"level": 2, "players": 4}

    games = at_once(crowd, lambda me, _: me.post("/v1/quick-play", ask, key="k").ok)

    assert list(Counter(game["id"] for game in games).values()) == [4] * 5


def test_both_players_asking_for_a_rematch_get_the_same_one(apis, at_once):
    first, second = apis[0].player(), apis[0].player()
    game = second.accept(first.create(deals=[QUICK_WIN]))
    win_quickly(first, game)

    games = at_once([first, second] * 5, lambda me, _: me.move(game, "rematch").ok)

    assert len({game["id"] for game in games}) == 1
    types = [event["type"] for event in first.events(games[0])]
    assert types == ["created", "joined", "joined", "readied", "readied", "dealt"]
