"""The normal bot minds its own hand well, and remembers nothing."""

from service.bots.dice import Dice
from service.bots.distance import goal_of
from service.bots.masks import bit_of, card_of, mask_of
from service.bots.sight import Sight
from service.game import Card, Pile


class Normal:
    def __init__(self, seed: int) -> None:
        self._dice = Dice(seed)

    def choose_pile(self, sight: Sight) -> Pile:
        """Take the face-up card only if it brings the hand nearer to winning."""
        outs = goal_of(sight.table.level).nearest(mask_of(sight.own.hand)).outs
        face_up = sight.table.discard_top
        return "discard" if face_up and bit_of(face_up) & outs else "stock"

    def choose_discard(self, sight: Sight) -> Card:
        """Stay as near to winning, and leave the most cards that would help."""
        best = goal_of(sight.table.level).best_discards(mask_of(sight.own.hand))
        return card_of(self._dice.choice(best))
