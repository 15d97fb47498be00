"""Sets of cards as bit masks: quick to combine, to count and to look up."""

from collections.abc import Iterable
from functools import lru_cache

from service.game import ALL_CARDS, RANK, Card

#: A set of cards: bit n is the card of rank n. A single card is a set of one.
Mask = int

_BITS = {card: 1 << rank for card, rank in RANK.items()}


def mask_of(cards: Iterable[Card]) -> Mask:
    return sum(map(_BITS.__getitem__, cards))


def bit_of(card: Card) -> Mask:
    return _BITS[card]


def card_of(bit: Mask) -> Card:
    return ALL_CARDS[rank_of(bit)]


def rank_of(bit: Mask) -> int:
    return bit.bit_length() - 1


@lru_cache(2**10)
def each(cards: Mask) -> tuple[Mask, ...]:
    """The cards one by one, lowest first."""
    bits = []
    while cards:
        bits.append(lowest := cards & -cards)
        cards ^= lowest
    return tuple(bits)
