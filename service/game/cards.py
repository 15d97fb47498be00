"""Cards: each number once, and one Chameleon."""

from collections.abc import Iterable
from typing import Literal

Card = str
Cards = tuple[Card, ...]
Pile = Literal["stock", "discard"]

CHAMELEON: Card = "C"
CHAMELEON_STANDS_FOR = (1, 2)
ALL_CARDS: Cards = (*map(str, range(32)), CHAMELEON)

#: A card's place in a sorted hand: its number, and 32 for the Chameleon.
RANK = {card: rank for rank, card in enumerate(ALL_CARDS)}


def in_order(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=RANK.__getitem__))


def without(cards: Cards, card: Card) -> Cards:
    place = cards.index(card)
    return cards[:place] + cards[place + 1 :]
