"""An opponent of another style, on which nothing is tuned.

It thinks as many people do, in neighbours and not in winning hands. It picks up any card that
sits closer to its hand than its loneliest card does, and holds back cards next to those that a
rival has taken. It counts only to see whether it has won.
"""

from random import Random

from service.bots import Sight
from service.game import CHAMELEON, Card, Cards, Pile, winning_layout, without

#: What another card is worth as company, by how far away its number is.
COMPANY = {1: 3, 2: 1}
#: The worth of keeping a card from a rival who took its neighbour.
SPITE = 2


class Neighbour:
    def __init__(self, seed: int) -> None:
        self._random = Random(seed)

    def choose_pile(self, sight: Sight) -> Pile:
        face_up = sight.table.discard_top
        assert face_up
        hand = (*sight.own.hand, face_up)
        loneliest = min(_company(card, hand) for card in hand)
        wanted = _winning_discard(sight, hand) or _company(face_up, hand) > loneliest
        return "discard" if wanted else "stock"

    def choose_discard(self, sight: Sight) -> Card:
        hand, taken = sight.own.hand, _taken_by_rivals(sight)

        def worth(card: Card) -> float:
            wanted = any(_gap(card, other) == 1 for other in taken)
            return _company(card, hand) + SPITE * wanted + self._random.random()

        return _winning_discard(sight, hand) or min(hand, key=worth)


def _winning_discard(sight: Sight, hand: Cards) -> Card | None:
    level = sight.table.level
    return next((card for card in hand if winning_layout(level, without(hand, card))), None)


def _company(card: Card, hand: Cards) -> int:
    return sum(COMPANY.get(_gap(card, other), 0) for other in hand)


def _gap(card: Card, other: Card) -> int:
    first, second = (2 if each == CHAMELEON else int(each) for each in (card, other))
    return abs(first - second)


def _taken_by_rivals(sight: Sight) -> set[Card]:
    taken = set()
    for kind, data in sight.events:
        if kind == "drew" and data["pile"] == "discard" and data["seat"] != sight.own.seat:
            taken.add(data["card"])
        elif kind == "discarded":
            taken.discard(data["card"])
    return taken
