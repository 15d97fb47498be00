"""The two choices of a turn."""

from typing import Protocol

from service.bots.sight import Sight
from service.game import Card, Pile


class Bot(Protocol):
    def choose_pile(self, sight: Sight) -> Pile: ...

    def choose_discard(self, sight: Sight) -> Card:
        """The sight is taken after the draw. The caller calls Rami if the rest of the hand wins."""
