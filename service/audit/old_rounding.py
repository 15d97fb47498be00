"""The other ways in which release 1.0's `hard` bot may have rounded its numbers.

That release took `sum` from Python and `exp` from the C library. An export names neither, so a
move of a rules 1 game is honest if any of their roundings gives it.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from service.bots.arithmetic import Arithmetic, exp, precise_exp, total
from service.bots.hard import Hard
from service.bots.turn import turn_of, turn_seed
from service.game import Command, Event, Game


def turn_on_newer_python(game: Game, seen: Sequence[Event]) -> list[Command]:
    """On Python 3.12 and later. Today's bots round as 3.11 did."""
    return _turn(game, seen, Arithmetic(compensated_total))


def turns_on_other_c_libraries(game: Game, seen: Sequence[Event]) -> Iterator[list[Command]]:
    """On either Python, with each of the turn's `exp` results in turn rounded the wrong way."""
    for adding in (total, compensated_total):
        exponents: list[float] = []
        _turn(game, seen, Arithmetic(adding, partial(_noted_exp, exponents)))
        for exponent in dict.fromkeys(exponents):
            yield _turn(game, seen, Arithmetic(adding, partial(_exp_misrounded_at, exponent)))


def compensated_total(numbers: Iterable[float]) -> float:
    """Neumaier's summation, which is what `sum` does with floats from Python 3.12 on."""
    so_far = lost = 0.0
    for number in numbers:
        larger, smaller = (so_far, number) if abs(so_far) >= abs(number) else (number, so_far)
        so_far += number
        lost += (larger - so_far) + smaller
    return so_far + lost


def _turn(game: Game, seen: Sequence[Event], arithmetic: Arithmetic) -> list[Command]:
    return turn_of(Hard(turn_seed(game), arithmetic), game, seen)


def _noted_exp(exponents: list[float], exponent: float) -> float:
    exponents.append(exponent)
    return exp(exponent)


def _exp_misrounded_at(unlucky: float, exponent: float) -> float:
    """The true value lies between two floats. A C library now and then gives the farther one."""
    nearest = exp(exponent)
    if exponent != unlucky:
        return nearest
    return math.nextafter(nearest, math.inf if precise_exp(exponent) > nearest else 0)
