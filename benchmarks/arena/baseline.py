"""The fixed opponent against which bots are measured. Changing it voids every figure.

It is greedy, remembers nothing, and shares no reasoning with the bots.

distance: the fewest cards missing from any winning hand.
outs:     how many cards outside the hand would lower its distance, wherever they are.
Draw:     take the face-up card only if it lowers the distance.
Discard:  leave the lowest distance, then the most outs, then draw lots.
"""

from collections.abc import Iterable
from random import Random

from service.bots import Sight
from service.game import Card, Level, Pile, in_order, winning_hands, without


def distance_and_outs(level: Level, cards: Iterable[Card]) -> tuple[int, int]:
    hand = frozenset(cards)
    missing = [win - hand for win in winning_hands(level)]
    distance = min(map(len, missing))
    return distance, len({card for cards in missing if len(cards) == distance for card in cards})


class Baseline:
    def __init__(self, seed: int) -> None:
        self._random = Random(seed)

    def choose_pile(self, sight: Sight) -> Pile:
        level, hand, face_up = sight.table.level, sight.own.hand, sight.table.discard_top
        assert face_up
        before, _ = distance_and_outs(level, hand)
        after, _ = distance_and_outs(level, (*hand, face_up))
        return "discard" if after < before else "stock"

    def choose_discard(self, sight: Sight) -> Card:
        hand = in_order(sight.own.hand)
        rank = {}
        for card in hand:
            distance, outs = distance_and_outs(sight.table.level, without(hand, card))
            rank[card] = (distance, -outs)
        best = min(rank.values())
        return self._random.choice([card for card in hand if rank[card] == best])
