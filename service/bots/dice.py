"""A bot's randomness, the same on every Python.

Python may change how `choice`, `shuffle` and `randrange` use the Mersenne Twister's bits, as it
has before. An audit replays the bots, so those steps are fixed here.
"""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Dice:
    def __init__(self, seed: int) -> None:
        twister = Random(seed)
        #: A number from 0 up to, but not including, 1.
        self.fraction = twister.random
        #: A whole number with this many random bits.
        self.bits = twister.getrandbits

    def below(self, limit: int) -> int:
        if limit < 1:
            raise ValueError("There is nothing to choose from.")
        size = limit.bit_length()
        while (number := self.bits(size)) >= limit:
            pass
        return number

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffle(self, items: list[T]) -> None:
        for place in range(len(items) - 1, 0, -1):
            other = self.below(place + 1)
            items[place], items[other] = items[other], items[place]
