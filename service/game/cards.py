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


def numbers_of(card: Card) -> tuple[int, ...]:
    return CHAMELEON_STANDS_FOR if card == CHAMELEON else (int(card),)


def looks_like(card: Card, other: Card) -> bool:
    """Whether children take one number for the other: 21 for 12, 17 for 7, or 9 for 6.

    Practice deals follow from this, so it must not change under released rules.
    """
    if CHAMELEON in (card, other) or card == other:
        return False
    is_reversed = card.zfill(2) == other.zfill(2)[::-1]
    return is_reversed or abs(int(card) - int(other)) == 10 or {card, other} == {"6", "9"}
