"""The normal bot minds its own hand well, and remembers nothing."""

from random import Random

from service.game import Card, Pile
from workers.bots.distance import helps, spare_cards
from workers.bots.masks import bit_of, card_of, mask_of
from workers.bots.sight import Sight


class Normal:
    def __init__(self, seed: int) -> None:
        self._random = Random(seed)

    def choose_pile(self, sight: Sight) -> Pile:
        """Take the face-up card only if it brings the hand nearer to winning."""
        level, face_up = sight.table.level, sight.table.discard_top
        if face_up and helps(level, mask_of(sight.own.hand), bit_of(face_up)):
            return "discard"
        return "stock"

    def choose_discard(self, sight: Sight) -> Card:
        """Stay as near to winning, and leave the most cards that would help."""
        spare = spare_cards(sight.table.level, mask_of(sight.own.hand))
        most = max(outs.bit_count() for outs in spare.values())
        best = [card for card, outs in spare.items() if outs.bit_count() == most]
        return card_of(self._random.choice(best))
