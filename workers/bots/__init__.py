"""The bots. One is made afresh for each turn, from that turn's random seed, and sees a `Sight`."""

from collections.abc import Callable

from service.game import Difficulty
from workers.bots.bot import Bot
from workers.bots.easy import Easy
from workers.bots.hard import Hard
from workers.bots.normal import Normal
from workers.bots.sight import Sight, sight_of

__all__ = ["BOTS", "Bot", "Sight", "sight_of"]

BOTS: dict[Difficulty, Callable[[int], Bot]] = {"easy": Easy, "normal": Normal, "hard": Hard}
