"""A measurement, and the target that it is held to."""

import math
from typing import NamedTuple

from benchmarks.rig import percentile


class Figure(NamedTuple):
    what: str
    value: float
    unit: str = ""
    at_most: float = math.inf
    at_least: float = -math.inf

    @property
    def is_miss(self) -> bool:
        return not self.at_least <= self.value <= self.at_most

    def __str__(self) -> str:
        if self.at_least == self.at_most:
            target = f"{self.at_most:g}"
        elif self.at_most < math.inf:
            target = f"at most {self.at_most:g}"
        else:
            target = f"at least {self.at_least:g}" if self.at_least > -math.inf else ""
        verdict = target and f"{'MISSED' if self.is_miss else 'met':7}{target}"
        value = f"{self.value:,.1f}".removesuffix(".0")
        return f"{self.what:66}{value:>9} {self.unit:4}{verdict}".rstrip()


def p99(what: str, seconds: list[float], at_most_ms: float) -> Figure:
    value = percentile(seconds, 0.99) * 1000 if seconds else math.nan
    return Figure(f"{what}, p99 of {len(seconds)}", value, "ms", at_most=at_most_ms)
