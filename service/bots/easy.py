"""The easy bot plays like a young child: it builds runs, but its attention wanders."""

from service.bots.dice import Dice
from service.bots.distance import goal_of
from service.bots.masks import bit_of, card_of, mask_of
from service.bots.sight import Sight
from service.game import Card, Pile

#: How often it notices that the face-up card would help.
ATTENTION = 0.57


class Easy:
    def __init__(self, seed: int) -> None:
        self._dice = Dice(seed)

    def choose_pile(self, sight: Sight) -> Pile:
        outs = goal_of(sight.table.level).nearest(mask_of(sight.own.hand)).outs
        face_up = sight.table.discard_top
        looks = self._dice.fraction() < ATTENTION
        return "discard" if looks and face_up and bit_of(face_up) & outs else "stock"

    def choose_discard(self, sight: Sight) -> Card:
        """Any card that it can spare. It never breaks its best run, nor throws a win away."""
        spare = goal_of(sight.table.level).spare_cards(mask_of(sight.own.hand))
        return card_of(self._dice.choice(spare))
