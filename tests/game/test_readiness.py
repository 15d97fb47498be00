from collections import Counter

import pytest

from service import game as g
from service.game.setup import Origin
from tests.game.tables import SECOND, START, Table, seed_of, types


def entropy(number):
    return f"{number:064x}"


def full(players=2, origin=None, **options):
    table = Table()
    table.game = g.Game(table.game.seed, origin=origin or Origin())
    table.do(g.Create("game", 1, players, g.Options(start="when_ready", **options)))
    for seat in range(players):
        table.do(g.Join(f"p{seat}"))
    return table


def test_a_game_is_written_in_the_oldest_rules_that_can_express_it():
    old, new = g.data_of(Table.waiting(ready_seconds=5).events[0]), g.data_of(full().events[0])

    assert (old["rules_version"], new["rules_version"]) == (1, 2)
    assert new["options"].keys() - old["options"].keys() == {"start", "ready_seconds"}
    origin = {"portal_id", "creator_id", "quick_play", "tournament_id", "group_id"}
    assert new.keys() - old.keys() == {"bots_version", *origin}


def test_the_cards_are_dealt_when_the_last_player_is_ready():
    table = full()

    assert table.game.status == "waiting"
    assert types(table.do(g.Ready(1))) == ["readied"]
    assert types(table.do(g.Ready(0, entropy(1)))) == ["readied", "dealt"]


def test_saying_ready_again_changes_nothing_even_after_the_deal():
    table = full()
    table.do(g.Ready(0, entropy(1)))

    assert table.do(g.Ready(0, entropy(2))) == []
    table.do(g.Ready(1))
    assert table.do(g.Ready(1, entropy(2))) == []


def test_nobody_is_ready_before_the_table_is_full():
    table = Table.waiting(start="when_ready")
    table.do(g.Join("p0"))

    with pytest.raises(g.TableNotFull):
        table.do(g.Ready(0))


def test_bots_and_clients_that_do_not_know_the_check_are_always_ready():
    table = Table.waiting(players=3, start="when_ready")
    table.do(g.Join("old", always_ready=True))
    table.do(g.Join("new"))
    table.do(g.Start())

    assert types(table.do(g.Ready(1))) == ["readied", "dealt"]


def test_a_change_of_seats_clears_readiness_and_entropy_and_restarts_the_time():
    table = full(3)
    table.do(g.Ready(0, entropy(1)))
    table.do(g.Leave(2))
    table.now += 50 * SECOND
    table.do(g.Join("newcomer"))

    assert (table.game.is_ready(0), table.game.seats[0].entropy) == (False, None)
    assert g.expires_at(table.game) == START + 110 * SECOND


def test_whoever_is_not_ready_in_time_gives_up_the_seat_and_the_table_waits_again():
    table = full(3, Origin(creator_id="p0"))
    table.do(g.Ready(1))

    assert table.time_out() == [g.Left(seat, f"p{seat}", None, "not_ready") for seat in (0, 2)]
    assert (table.game.status, table.game.open_seats) == ("waiting", [0, 2])


def test_the_table_is_cancelled_when_no_player_remains():
    assert full().time_out()[-1] == g.Ended(None, "cancelled")


def test_a_no_show_cancels_a_tournaments_game():
    table = full(origin=Origin(tournament_id="cup"))
    table.do(g.Ready(0))

    assert types(table.time_out()) == ["left", "ended"]


def deal_with(first, second):
    table = full(first_leader="random")
    table.do(g.Ready(0, first))
    return table.do(g.Ready(1, second))[-1], table.game.chance.for_bot(1)


def test_one_seed_with_different_entropy_gives_different_unbiased_deals():
    outcomes = [deal_with(entropy(number), entropy(0)) for number in range(3200)]
    deals = [dealt for dealt, _ in outcomes]

    assert len({(dealt.hands, dealt.stock) for dealt in deals}) == len(deals)
    assert len({for_bot for _, for_bot in outcomes}) == len(deals)
    # Each card in each place outside the hands: chi-squared has 150 degrees of freedom, and is
    # outside these bounds less than once in a thousand times.
    places = Counter(pair for dealt in deals for pair in enumerate((dealt.face_up, *dealt.stock)))
    assert len(places) == 160
    assert 95 < sum((count - 200) ** 2 / 200 for count in places.values()) < 220
    assert abs(sum(dealt.leader for dealt in deals) - 1600) < 95


def test_each_seats_entropy_counts_in_its_own_place():
    ways = [(entropy(1), None), (None, entropy(1)), (None, None), (entropy(1), entropy(1))]

    assert len({deal_with(*way)[0].stock for way in ways}) == len(ways)
    assert full().game.chance != seed_of(0)
