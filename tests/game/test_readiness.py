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


def rematch(players=2):
    return full(players, Origin(creator_id="p0", rematch_of="old"))


def test_a_new_game_is_written_in_the_newest_rules_and_says_where_it_comes_from():
    plain, again = g.data_of(Table().do(g.Create("game", 1))[0]), g.data_of(rematch().events[0])

    assert (plain["rules_version"], plain["options"]["start"]) == (3, "when_full")
    assert (plain["rematch_of"], again["rematch_of"]) == (None, "old")


@pytest.mark.parametrize(
    ("version", "start"), [(1, "when_ready"), (2, "when_full"), (9, "when_full")]
)
def test_no_game_is_made_in_rules_that_never_had_its_options(version, start):
    with pytest.raises(g.InvalidSetup):
        Table().do(g.Create("game", 1, options=g.Options(start=start), rules_version=version))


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


def test_bots_and_clients_that_do_not_know_the_check_are_not_asked():
    table = Table.waiting(players=3, start="when_ready")
    table.do(g.Join("old", ready_when_online=True))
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


def with_an_absent_maker():
    table = Table.waiting(rules=3)
    table.do(g.Join("maker"))
    table.do(g.NotePresence(0, present=False))
    assert types(table.do(g.Join("friend"))) == ["joined"]
    return table


def test_the_deal_waits_for_a_player_who_is_away():
    assert types(with_an_absent_maker().do(g.NotePresence(0, True))) == ["came_back", "dealt"]


def test_a_player_who_stays_away_gives_up_the_seat():
    assert with_an_absent_maker().time_out() == [g.Left(0, "maker", None, "not_ready")]


def test_a_yes_to_a_rematch_stands_when_another_player_declines():
    table = rematch(3)
    table.do(g.Ready(0, entropy(1)))
    table.do(g.Leave(2))
    table.do(g.Ready(1))

    assert types(table.do(g.Start())) == ["joined", "dealt"]
    assert table.game.seats[0].entropy == entropy(1)


@pytest.mark.parametrize(
    ("players", "ready", "leaver", "is_off"),
    [
        (2, [0], 1, True),
        (2, [0], 0, True),
        (3, [0], 0, True),
        (3, [], 2, False),
        (3, [1], 0, False),
    ],
)
def test_a_rematch_is_off_without_two_players_of_whom_one_wants_it(players, ready, leaver, is_off):
    table = rematch(players)
    for seat in ready:
        table.do(g.Ready(seat))
    table.do(g.Leave(leaver))

    assert (table.game.status == "ended") == is_off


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
