"""Seeded chi-squared tests, so the verdict never changes from run to run."""

import random
from collections import Counter
from itertools import pairwise, permutations, product
from math import sqrt

import pytest

from service import game as g
from service.game import seed
from tests.game.tables import Table, seed_of

DECK = g.LEVELS[2].deck


def looks_even(observed, outcomes, freedom=None):
    """Whether chi-squared is within four standard deviations, by Wilson and Hilferty's formula."""
    counts, outcomes = Counter(observed), list(outcomes)
    expected = counts.total() / len(outcomes)
    chi_squared = sum((counts[outcome] - expected) ** 2 / expected for outcome in outcomes)
    freedom = freedom or len(outcomes) - 1
    variance = 2 / (9 * freedom)
    return abs((chi_squared / freedom) ** (1 / 3) - (1 - variance)) < 4 * sqrt(variance)


@pytest.fixture(params=["across seeds", "within one game"])
def shuffle(request):
    if request.param == "across seeds":
        return lambda items, number: seed_of(number).shuffle(items, 1)
    return seed_of(0).shuffle


def test_every_order_of_five_cards_is_as_likely(shuffle):
    assert looks_even((shuffle("abcde", n) for n in range(12_000)), permutations("abcde"))


def test_every_card_is_as_likely_in_every_place_and_after_every_other_card(shuffle):
    orders = [shuffle(DECK, number) for number in range(4000)]
    # A card takes one place and a place one card, which leaves 32 x 32 free counts, each of which
    # weighs 33 / 32.
    places = (place for order in orders for place in enumerate(order))
    assert looks_even(places, product(range(33), DECK), freedom=32 * 33)
    assert looks_even((pair for order in orders for pair in pairwise(order)), permutations(DECK, 2))


@pytest.mark.parametrize(
    "pick", [lambda place: 5, lambda place: place], ids=["any place", "never its own place"]
)
def test_the_statistic_catches_the_usual_mistakes(pick):
    chance = random.Random(0)

    def flawed():
        order = list("abcde")
        for place in range(4, 0, -1):
            other = chance.randrange(pick(place))
            order[place], order[other] = order[other], order[place]
        return tuple(order)

    assert not looks_even((flawed() for _ in range(12_000)), permutations("abcde"))


def test_words_that_would_favour_small_numbers_are_thrown_away():
    # 2**32 leaves 1 when divided by 3, so the very last word is one too many.
    assert seed._below(3, iter([2**32 - 1, 2**32 - 2])) == 2


def test_the_lots_favour_no_seat():
    leaders = (Table.dealt(players=3, seed=n, first_leader="random").seat for n in range(900))
    assert looks_even(leaders, range(3))


def test_each_purpose_has_a_key_of_its_own():
    secret = seed_of(0)
    keys = {secret.key("shuffle"), secret.key("chain"), secret.key("bot"), secret.secret}
    assert len(keys) == 4
