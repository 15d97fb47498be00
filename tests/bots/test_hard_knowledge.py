from math import prod
from random import Random

import pytest

from service.bots.dice import Dice
from service.bots.hard.guesses import guess
from service.bots.hard.memory import UNKNOWN, recall
from service.bots.hard.suspicion import suspect
from service.bots.hard.ways import ways_to_win
from service.bots.masks import bit_of, mask_of
from service.game import LEVELS, RANK, Expire, winning_hands
from tests.bots.tables import TABLE_SIZES, scripted, unruly_games

every_table = pytest.mark.parametrize(("level", "players"), TABLE_SIZES)
either_turn_over = pytest.mark.parametrize("turn_over", ["keep_order", "shuffle"])


@every_table
@either_turn_over
def test_all_that_it_remembers_is_true(level, players, turn_over):
    for table in unruly_games(level, players, turn_over, games=4):
        memory, (hands, stock, discard_pile) = recall(table.sight()), table.position()
        assert (memory.hand, memory.discard_pile) == (hands[0], list(discard_pile))
        hidden = 0
        for rival, hand in zip(memory.rivals, hands[1:], strict=True):
            assert rival.known & hand == rival.known
            hidden |= hand ^ rival.known
        assert memory.in_some_hand & hidden == memory.in_some_hand
        for remembered, card in zip(memory.stock, stock, strict=True):
            assert remembered in (UNKNOWN, card)
            hidden |= card ^ remembered
        assert memory.unseen == hidden


@pytest.mark.parametrize("level", [1, 2, 3])
@either_turn_over
def test_a_turn_over_shows_a_lone_rivals_hand_and_an_unshuffled_stock(level, turn_over):
    checked = 0
    for table in unruly_games(level, 2, turn_over, games=3):
        if table.draft.events[-1].type == "reshuffled":
            memory = recall(table.sight())
            assert memory.rivals[0].known == table.position().hands[1]
            assert memory.knows_the_stock == (turn_over == "keep_order")
            checked += 1
    assert checked


@every_table
@either_turn_over
def test_a_guess_puts_each_card_in_one_place_that_it_could_be(level, players, turn_over):
    for seed, table in enumerate(unruly_games(level, players, turn_over, games=1)):
        memory, truth = recall(table.sight()), table.position()
        (guessed,) = guess(memory, Dice(seed), guesses=1, swaps_apart=0)
        assert sum(map(sum, guessed)) == mask_of(memory.level.deck)
        assert [*map(int.bit_count, guessed.hands)] == [*map(int.bit_count, truth.hands)]
        assert not sum(guessed.stock) & memory.in_some_hand


def test_guesses_give_a_rival_the_neighbours_of_a_card_that_it_took():
    table = scripted(2, ["0 4 12 31", "13 14 22 27"], "8", "18")
    table.turn("stock", "12")
    table.turn("discard", "27")
    hands = [each.hands[1] for each in guess(recall(table.sight()), Dice(0), 200, 20)]
    holding = {card: sum(bool(hand & bit_of(card)) for hand in hands) for card in ("13", "22")}
    assert holding["13"] > 3 * holding["22"]


def wants_after(rivals_turn):
    table = scripted(2, ["0 4 12 31", "13 14 22 27"], "8", "18 25")
    table.turn("stock", "12")
    rivals_turn(table)
    memory = recall(table.sight())
    return suspect(memory, memory.rivals[0]).wants


def test_a_rival_is_suspected_of_wanting_the_neighbours_of_a_card_that_it_took():
    wants = wants_after(lambda table: table.turn("discard", "27"))
    assert wants[11] > 3 * wants[20] > 3 * wants[27]


def test_a_turn_that_timed_out_says_nothing_of_what_a_rival_wants():
    chosen = wants_after(lambda table: table.turn("stock", "25"))
    timed_out = wants_after(lambda table: table.play(Expire()))
    assert timed_out[25] > 10 * chosen[25]


@pytest.mark.parametrize("level", LEVELS.values())
def test_the_ways_to_win_add_up_over_the_winning_hands(level):
    # Seven in a row can be laid down two ways and counts twice, so leave gaps that rule it out.
    weights = [Random(rank).random() if rank % 6 else 0.0 for rank in RANK.values()]
    weights[RANK["C"]] = 0.0 if level.number == 3 else 0.5
    hands = {hand: prod(weights[RANK[card]] for card in hand) for hand in winning_hands(level)}
    ways = ways_to_win(level, weights)
    assert ways.total == pytest.approx(sum(hands.values()))
    assert ways.using[9] == pytest.approx(sum(hands[hand] for hand in hands if "9" in hand))
