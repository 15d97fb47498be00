import pytest

from service import game as g
from tests.game.chance import TABLE_SIZES
from tests.game.tables import Table, cards, deal, types

FIRST_SEAT_WINS = deal("4 5 6", "1 8 12", "2 9 13")
NOBODY_WINS = deal("1 5 9", "2 6 10", "3 7 11")


@pytest.mark.parametrize(("level", "players"), TABLE_SIZES)
def test_a_deal_gives_each_seat_a_hand_turns_one_card_up_and_leaves_the_stock(level, players):
    dealt = Table.dealt(level=level, players=players).events[-1]
    assert [len(hand) for hand in dealt.hands] == [g.LEVELS[level].hand_size] * players
    everything = [card for hand in dealt.hands for card in hand] + [dealt.face_up, *dealt.stock]
    assert sorted(everything) == sorted(g.LEVELS[level].deck)


def leaders(**setup):
    return {Table.dealt(players=3, seed=seed, **setup).seat for seed in range(30)}


def test_the_first_seat_leads():
    assert leaders() == {0}


def test_lots_are_drawn_for_the_lead_on_request_and_at_every_public_table():
    assert leaders(first_leader="random") == {0, 1, 2}
    assert leaders(visibility="public", first_leader="first_seat") == {0, 1, 2}


def test_a_rematch_names_its_leader():
    assert leaders(leader=2, first_leader="random") == {2}


def test_the_next_round_is_dealt_at_once_and_the_lead_moves_on():
    table = Table.dealt(FIRST_SEAT_WINS, points_to_win=2)
    _, _, dealt = table.pass_turns()
    assert (dealt.round, dealt.leader, table.seat, table.game.turn.number) == (2, 1, 1, 1)


def test_a_game_runs_to_its_points():
    table = Table.dealt(FIRST_SEAT_WINS, FIRST_SEAT_WINS, points_to_win=2)
    assert table.pass_turns(1 + 3)[-1] == g.Ended(0, "points")
    assert [seat.points for seat in table.game.seats] == [2, 0, 0]


def test_a_seat_that_is_out_neither_leads_nor_is_dealt_to():
    table = Table.dealt(FIRST_SEAT_WINS, points_to_win=2)
    table.do(g.Forfeit(1))
    dealt = table.pass_turns()[-1]
    assert dealt.leader == 2
    assert list(map(len, dealt.hands)) == [3, 0, 3]


def test_a_scripted_hand_for_a_seat_that_is_out_goes_under_the_stock():
    table = Table.dealt(FIRST_SEAT_WINS, NOBODY_WINS, points_to_win=2)
    table.do(g.Forfeit(1))
    assert table.pass_turns()[-1].stock == NOBODY_WINS.stock + cards("2 6 10")


def test_each_round_has_fresh_cards():
    table = Table.dealt(level=2, declare="manual")
    table.pass_turns(400, "discard")
    assert len({event.stock for event in table.events if event.type == "dealt"}) == 3


def test_after_200_turns_a_round_is_a_stalemate_with_no_point():
    table = Table.dealt(NOBODY_WINS)
    assert types(table.pass_turns(199)) == ["discarded"]
    assert types(table.pass_turns()) == ["discarded", "stalemate", "dealt"]
    assert [seat.points for seat in table.game.seats] == [0, 0, 0]
    assert table.game.last_round.winner is None
    assert table.game.round.leader == 1


def test_rami_on_the_200th_turn_still_wins():
    table = Table.dealt(deal("1 5 9", "6 7 8"), declare="manual")
    table.pass_turns(199)
    table.draw()
    assert table.do(g.CallRami(1, table.game.turn.drawn))[-1] == g.Ended(1, "points")


@pytest.mark.parametrize(
    ("command", "before"), [(g.Forfeit(1), ["forfeited"]), (g.Expire(), ["discarded"])]
)
def test_a_200th_turn_that_is_not_played_ends_the_round_too(command, before):
    table = Table.dealt(NOBODY_WINS)
    table.pass_turns(199)
    table.now = g.expires_at(table.game)
    assert types(table.do(command))[-3:] == [*before, "stalemate", "dealt"]


@pytest.mark.parametrize(
    ("points", "winner"), [((0, 0, 0), None), ((1, 2, 0), 1), ((2, 2, 0), None)]
)
def test_three_stalemates_in_a_row_end_the_game_and_a_seat_alone_in_the_lead_wins(points, winner):
    table = Table.dealt(players=3, points_to_win=5, declare="manual")
    table.give_points(*points)
    assert table.pass_turns(600)[-1] == g.Ended(winner, "stalemate")


def test_the_points_of_a_seat_that_is_out_do_not_count_after_three_stalemates():
    table = Table.dealt(players=3, points_to_win=5, declare="manual")
    table.give_points(1, 0, 4)
    table.do(g.Forfeit(2))
    assert table.pass_turns(600)[-1] == g.Ended(0, "stalemate")


def test_a_won_round_starts_the_count_of_stalemates_again():
    table = Table.dealt(*[NOBODY_WINS] * 2, FIRST_SEAT_WINS, *[NOBODY_WINS] * 3, points_to_win=2)
    assert "rami" in types(table.pass_turns(400 + 2))
    assert types(table.pass_turns(400))[-1] == "dealt"
    assert table.pass_turns(200)[-1] == g.Ended(0, "stalemate")
