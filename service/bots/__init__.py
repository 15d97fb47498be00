"""The bots. One is made afresh for each turn, from that turn's random seed, and sees a `Sight`."""

from collections.abc import Callable

from service.bots.bot import Bot
from service.bots.easy import Easy
from service.bots.hard import Hard
from service.bots.normal import Normal
from service.bots.sight import Sight, sight_of
from service.game import Difficulty

__all__ = ["BOTS", "Bot", "Sight", "sight_of"]

BOTS: dict[Difficulty, Callable[[int], Bot]] = {"easy": Easy, "normal": Normal, "hard": Hard}
