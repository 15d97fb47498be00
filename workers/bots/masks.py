"""Sets of cards as bit masks, which keeps 924 winning hands quick to look through."""

from collections.abc import Iterable
from functools import cache

from service.game import ALL_CARDS, RANK, Card, Level, winning_hands

#: A set of cards: bit n is the card of rank n. A single card is a set of one.
Mask = int


def mask_of(cards: Iterable[Card]) -> Mask:
    return sum(map(bit_of, cards))


def bit_of(card: Card) -> Mask:
    return 1 << RANK[card]


def card_of(bit: Mask) -> Card:
    return ALL_CARDS[bit.bit_length() - 1]


def each(cards: Mask) -> list[Mask]:
    """The cards one by one, lowest first."""
    bits = []
    while cards:
        bits.append(lowest := cards & -cards)
        cards ^= lowest
    return bits


@cache
def winning_masks(level: Level) -> tuple[Mask, ...]:
    return tuple(sorted(map(mask_of, winning_hands(level))))
