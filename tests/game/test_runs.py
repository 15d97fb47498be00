from itertools import combinations

import pytest

from service import game as g
from service.game.runs import stray_cards
from tests.game.tables import cards


def layout(level, hand):
    return g.winning_layout(g.LEVELS[level], cards(hand))


@pytest.mark.parametrize(
    ("number", "players", "numbers", "hand_size", "winning"),
    [
        (1, (2, 3), range(1, 16), 3, 16),
        (2, (2, 4), range(32), 4, 34),
        (3, (2, 3), range(32), 7, 924),
    ],
)
def test_the_levels_are_those_of_the_rules(number, players, numbers, hand_size, winning):
    level = g.LEVELS[number]
    assert (level.min_players, level.max_players) == players
    assert level.deck == (*map(str, numbers), "C")
    assert level.hand_size == hand_size
    assert len(g.winning_hands(level)) == winning


def wins(hand, lengths):
    """The rule read afresh: take runs off the low end of the hand until nothing is left."""

    def splits(numbers, lengths):
        if not lengths:
            return True
        # The lowest number starts one of the runs.
        for length in set(lengths):
            run, rest = list(range(numbers[0], numbers[0] + length)), list(numbers)
            if all(number in rest for number in run):
                for number in run:
                    rest.remove(number)
                if splits(rest, [other for other in lengths if other != length]):
                    return True
        return False

    return any(
        splits(sorted(chameleon if card == "C" else int(card) for card in hand), lengths)
        for chameleon in (1, 2)
    )


@pytest.mark.parametrize(
    ("number", "deck"),
    [
        (1, g.LEVELS[1].deck),
        (2, g.LEVELS[2].deck),
        # All of level 3 would be four million hands. The two ends of the deck hold the oddities.
        (3, cards("C 0 1 2 3 4 5 6 7 8 9 27 28 29 30 31")),
    ],
)
def test_a_hand_wins_exactly_when_a_second_reading_of_the_rule_says_so(number, deck):
    level = g.LEVELS[number]
    for hand in combinations(deck, level.hand_size):
        assert bool(g.winning_layout(level, hand)) == wins(hand, level.runs), hand


@pytest.mark.parametrize("level", g.LEVELS.values(), ids=g.LEVELS)
def test_every_layout_lays_the_whole_hand_down_in_runs(level):
    for hand, (runs, chameleon_as) in g.winning_hands(level).items():
        assert sorted(card for run in runs for card in run) == sorted(hand)
        assert tuple(map(len, runs)) == level.runs
        assert chameleon_as in ((1, 2) if "C" in hand else (None,))
        for run in runs:
            numbers = [chameleon_as if card == "C" else int(card) for card in run]
            assert numbers == list(range(numbers[0], numbers[0] + len(run)))


@pytest.mark.parametrize(
    ("level", "hand", "stands_for"),
    [(1, "C 2 3", 1), (1, "1 C 3", 2), (1, "C 3 4", 2), (2, "0 C 2 3", 1), (2, "0 1 C 3", 2)],
)
def test_the_chameleon_stands_for_a_one_or_a_two(level, hand, stands_for):
    assert layout(level, hand) == ((cards(hand),), stands_for)


@pytest.mark.parametrize(("level", "hand"), [(1, "C 5 6"), (1, "2 C 4"), (2, "C 1 2 4")])
def test_the_chameleon_is_no_joker(level, hand):
    assert layout(level, hand) is None


def test_the_chameleon_may_double_a_real_card_when_it_has_a_place_of_its_own():
    assert layout(3, "0 1 2 C 3 4 5") is not None


def test_one_two_and_the_chameleon_are_no_run():
    assert layout(1, "1 2 C") is None
    assert layout(3, "1 2 C 10 11 12 13") is None


def test_runs_do_not_wrap_around():
    assert layout(1, "14 15 1") is None
    assert layout(2, "29 30 31 0") is None
    assert layout(3, "30 31 0 10 11 12 13") is None


def test_seven_in_a_row_split_into_three_and_four():
    assert layout(3, "10 11 12 13 14 15 16").runs == (cards("10 11 12"), cards("13 14 15 16"))


def test_a_run_of_five_and_a_run_of_two_do_not_win():
    assert layout(3, "10 11 12 13 14 20 21") is None


@pytest.mark.parametrize(
    ("level", "hand", "strays"),
    [
        (1, "4 6 7", "4"),
        (1, "4 5 7", "7"),
        (1, "C 3 12", "12"),
        (1, "C 4 5", "C"),
        (1, "C 5 6", "C"),
        (1, "C 1 2", "C"),
        (2, "5 7 8 9", "5"),
        (2, "5 6 7 9", "9"),
        (2, "2 4 20 21", "2 4"),
        (3, "1 3 4 10 11 12 13", "1"),
        (3, "4 5 6 8 10 11 12", "8"),
    ],
)
def test_a_wrong_call_blames_the_cards_outside_the_longest_runs(level, hand, strays):
    assert stray_cards(g.LEVELS[level], cards(hand)) == cards(strays)


@pytest.mark.parametrize("number", [1, 2])
def test_a_wrong_call_always_leaves_a_longest_run_unblamed(number):
    def longest_run(numbers):
        return max(
            length
            for first in numbers
            for length in range(1, len(numbers) + 1)
            if set(range(first, first + length)) <= numbers
        )

    level = g.LEVELS[number]
    for hand in combinations(range(1, 16), level.hand_size):
        strays = {int(card) for card in stray_cards(level, map(str, hand))}
        assert longest_run(set(hand) - strays) == longest_run(set(hand)), hand
