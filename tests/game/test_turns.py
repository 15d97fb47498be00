import pytest

from service import game as g
from tests.game.tables import Table, cards, deal, types

FAR_APART = deal("1 5 9", "2 6 10", "3 7 11", face_up="15", stock="4 8 12 13 14 C")
ONE_SHORT = deal("4 5 9", "1 7 12", face_up="6", stock="15")


def test_the_leader_plays_first_and_play_goes_round_the_table():
    table, seats = Table.dealt(FAR_APART), []
    for _ in range(7):
        seats.append(table.seat)
        table.pass_turns()
    assert seats == [0, 1, 2, 0, 1, 2, 0]


@pytest.mark.parametrize(("pile", "card"), [("stock", "4"), ("discard", "15")])
def test_the_top_card_of_either_pile_may_be_drawn_and_discarded_again(pile, card):
    table = Table.dealt(FAR_APART)
    assert table.draw(pile) == [g.Drew(0, pile, card)]
    assert card in table.hand(0)
    table.discard(card)
    assert table.hand(0) == cards("1 5 9")
    assert table.game.round.discard_pile[-1] == card


def test_the_draw_that_empties_the_stock_turns_the_whole_pile_over_at_once_and_in_order():
    table = Table.dealt(FAR_APART)
    table.pass_turns(5)
    assert table.draw()[1:] == [g.Reshuffled(6, cards("15 4 8 12 13 14"))]
    assert table.game.round.discard_pile == ()
    table.discard()
    assert table.game.round.discard_pile == ("C",)
    assert table.draw() == [g.Drew(0, "stock", "15")]


def test_the_house_rule_shuffles_the_pile_as_it_is_turned_over():
    table = Table.dealt(FAR_APART, turn_over="shuffle")
    table.pass_turns(5)
    pile = table.game.round.discard_pile
    _, turned = table.draw()
    assert turned.stock != pile
    assert sorted(turned.stock) == sorted(pile)


def test_a_discard_that_leaves_a_winning_hand_lays_it_down_and_scores():
    table = Table.dealt(ONE_SHORT)
    table.draw("discard")
    assert table.discard("9") == [
        g.Discarded(0, "9", next=None),
        g.Rami(0, (cards("4 5 6"),), None),
        g.Ended(0, "points"),
    ]
    assert [seat.points for seat in table.game.seats] == [1, 0]


def test_a_player_dealt_a_winning_hand_waits_draws_and_discards_first():
    table = Table.dealt(deal("1 5 9", "6 7 8"))
    with pytest.raises(g.NotYourTurn):
        table.do(g.CallRami(1, "6"))
    table.pass_turns()
    with pytest.raises(g.WrongPhase):
        table.do(g.CallRami(1, "6"))
    assert types(table.pass_turns()) == ["discarded", "rami", "ended"]


def test_when_players_declare_a_plain_discard_passes_the_turn_even_with_a_winning_hand():
    table = Table.dealt(ONE_SHORT, declare="manual")
    table.draw("discard")
    assert types(table.discard("9")) == ["discarded"]
    assert table.seat == 1


@pytest.mark.parametrize("declare", ["auto", "manual"])
def test_rami_is_called_with_the_discard(declare):
    table = Table.dealt(ONE_SHORT, declare=declare)
    table.draw("discard")
    assert types(table.do(g.CallRami(0, "9"))) == ["discarded", "rami", "ended"]


@pytest.mark.parametrize("declare", ["auto", "manual"])
def test_a_false_call_is_refused_with_the_cards_that_do_not_follow(declare):
    table = Table.dealt(ONE_SHORT, declare=declare)
    table.draw("stock")
    with pytest.raises(g.NotRami, match="9 does not follow") as refusal:
        table.do(g.CallRami(0, "15"))
    assert refusal.value.strays == ("9",)


@pytest.mark.parametrize(
    ("drawn", "command", "refusal"),
    [
        (False, g.Draw(1, "stock"), g.NotYourTurn),
        (False, g.Discard(0, "1"), g.WrongPhase),
        (False, g.Draw(3, "stock"), g.NotSeated),
        (False, g.Draw(-1, "stock"), g.NotSeated),
        (True, g.Draw(0, "discard"), g.WrongPhase),
        (True, g.Discard(1, "2"), g.NotYourTurn),
        (True, g.Discard(0, "2"), g.CardNotInHand),
        (True, g.CallRami(0, "2"), g.CardNotInHand),
    ],
)
def test_a_move_out_of_place_is_refused(drawn, command, refusal):
    table = Table.dealt(FAR_APART)
    if drawn:
        table.draw()
    with pytest.raises(refusal):
        table.do(command)


@pytest.mark.parametrize(
    "command", [g.Draw(0, "stock"), g.Forfeit(1), g.Join("late"), g.Expire(), g.Cancel()]
)
def test_nothing_follows_the_end(command):
    table = Table.dealt(ONE_SHORT)
    table.draw("discard")
    table.discard("9")
    with pytest.raises(g.GameOver):
        table.do(command)
