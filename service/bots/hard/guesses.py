"""Guessing where the unseen cards are, in keeping with how each rival has played.

Deal them at random, then keep swapping two. A swap that makes the hands more plausible stands,
and one that makes them less so stands in proportion (the Metropolis rule). After a while, each
deal comes up about as often as it is likely.
"""

from collections.abc import Callable, Iterator
from functools import cache, partial

from service.bots.arithmetic import power
from service.bots.dice import Dice
from service.bots.distance import Goal, goal_of
from service.bots.hard.memory import Memory, Player
from service.bots.hard.position import Position
from service.bots.masks import Mask, each

#: Swaps made before the first guess, to get away from the random deal.
SETTLING_SWAPS = 60

# A hand's plausibility is multiplied by these, for each thing that would be odd about it.
PER_CARD_MISSING = 1 / 6
TOOK_A_USELESS_CARD = 0.1
TURNED_DOWN_AN_OUT = 0.1
TURNED_DOWN_FADING = 0.06  # added for each turn since
LAST_DISCARD_WAS_POOR = 0.2
HAS_NOT_CALLED_RAMI = 0.001


def guess(memory: Memory, dice: Dice, guesses: int, swaps_apart: int) -> Iterator[Position]:
    deal = _Deal(memory, dice)
    deal.swap(SETTLING_SWAPS)
    for _ in range(guesses):
        deal.swap(swaps_apart)
        yield deal.position()


def _fits_the_round(goal: Goal, rival: Player, hand: Mask) -> float:
    near = goal.nearest(hand)
    weight = power(PER_CARD_MISSING, near.missing) if near.missing else HAS_NOT_CALLED_RAMI
    weight *= power(TOOK_A_USELESS_CARD, (rival.taken & ~near.useful).bit_count())
    for card in each(near.outs):
        if turn := max(rival.passed_over.get(card, 0), rival.discarded.get(card, 0)):
            weight *= min(1, TURNED_DOWN_AN_OUT + TURNED_DOWN_FADING * (rival.turns - turn))
    return weight


def _fits_the_last_discard(goal: Goal, rival: Player, hand: Mask) -> float:
    last = rival.last_discard
    return LAST_DISCARD_WAS_POOR if last and last not in goal.best_discards(hand | last) else 1.0


class _Deal:
    """The unseen cards, shared among places: each rival's hand, and last the stock."""

    def __init__(self, memory: Memory, dice: Dice) -> None:
        self._memory, self._dice = memory, dice
        anywhere = list(each(memory.unseen ^ memory.in_some_hand))
        dice.shuffle(anywhere)
        self._cards = [*each(memory.in_some_hand), *anywhere]
        self._places = [
            place
            for place, rival in enumerate(memory.rivals)
            for _ in range(memory.hidden_cards_of(rival))
        ]
        self._in_hands = len(self._places)
        self._places += [len(memory.rivals)] * (len(self._cards) - self._in_hands)
        self._held = [rival.known for rival in memory.rivals] + [0]
        for card, place in zip(self._cards, self._places, strict=True):
            self._held[place] |= card

        def fits_the_stock(cards: Mask) -> float:
            return 0.0 if cards & memory.in_some_hand else 1.0

        # Two tests in turn, so that most swaps fail before they reach the slow one.
        goal = goal_of(memory.level)
        self._tests: list[list[Callable[[Mask], float]]] = [
            [*(cache(partial(fits, goal, rival)) for rival in memory.rivals), fits_the_stock]
            for fits in (_fits_the_round, _fits_the_last_discard)
        ]

    def swap(self, times: int) -> None:
        cards, places, held, dice = self._cards, self._places, self._held, self._dice
        if len(set(places)) < 2:
            return
        for _ in range(times):
            i = dice.below(self._in_hands)
            j = dice.choice([j for j, place in enumerate(places) if place != places[i]])
            a, b, pair = places[i], places[j], cards[i] | cards[j]
            if all(
                fits[a](held[a] ^ pair) * fits[b](held[b] ^ pair)
                > fits[a](held[a]) * fits[b](held[b]) * dice.fraction()
                for fits in self._tests
            ):
                held[a] ^= pair
                held[b] ^= pair
                cards[i], cards[j] = cards[j], cards[i]

    def position(self) -> Position:
        memory = self._memory
        unknown = self._cards[self._in_hands :]
        self._dice.shuffle(unknown)
        stock = tuple(card or unknown.pop() for card in memory.stock)
        return Position((memory.hand, *self._held[:-1]), stock, tuple(memory.discard_pile))
