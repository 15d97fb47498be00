"""Arithmetic that gives the same bits on every Python and every platform.

Two cards are often worth the same on paper, and then the last bit of a float chooses between them.
IEEE 754 fixes that bit for `+ - * /`. It does not for `exp`, `log` and `**`, which come from the
platform's C library, nor for `sum`, which changed in Python 3.12. So a bot uses these instead.
"""

from collections.abc import Callable, Iterable
from decimal import ROUND_HALF_EVEN, Context, Decimal
from fractions import Fraction
from functools import cache, reduce
from operator import add, mul
from typing import NamedTuple

#: `decimal` rounds `exp` and `ln` correctly. A float holds 17 of these digits.
_DECIMAL = Context(prec=24, rounding=ROUND_HALF_EVEN)

Total = Callable[[Iterable[float]], float]


def total(numbers: Iterable[float]) -> float:
    """From left to right, rounding at each step."""
    return reduce(add, numbers, 0.0)


def product(numbers: Iterable[float]) -> float:
    return reduce(mul, numbers)


def precise_exp(exponent: float) -> Decimal:
    return _DECIMAL.exp(Decimal(exponent))


def exp(exponent: float) -> float:
    return float(precise_exp(exponent))


@cache
def log(number: int) -> float:
    return float(_DECIMAL.ln(number))


@cache
def power(base: float, exponent: int) -> float:
    return float(Fraction(base) ** exponent)


class Arithmetic(NamedTuple):
    """The operations that release 1.0 rounded in several ways. Only an audit passes others."""

    total: Total = total
    exp: Callable[[float], float] = exp


PORTABLE = Arithmetic()
