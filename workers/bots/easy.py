"""The easy bot plays like a young child: it builds runs, but its attention wanders."""

from random import Random

from service.game import Card, Pile
from workers.bots.distance import helps, spare_cards
from workers.bots.masks import bit_of, card_of, mask_of
from workers.bots.sight import Sight

#: How often it notices that the face-up card would help.
ATTENTION = 0.5


class Easy:
    def __init__(self, seed: int) -> None:
        self._random = Random(seed)

    def choose_pile(self, sight: Sight) -> Pile:
        level, face_up = sight.table.level, sight.table.discard_top
        looks = self._random.random() < ATTENTION
        if looks and face_up and helps(level, mask_of(sight.own.hand), bit_of(face_up)):
            return "discard"
        return "stock"

    def choose_discard(self, sight: Sight) -> Card:
        """Any card that it can spare. It never breaks its best run, nor throws a win away."""
        spare = spare_cards(sight.table.level, mask_of(sight.own.hand))
        return card_of(self._random.choice(list(spare)))
