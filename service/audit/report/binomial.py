"""How often something happened, against how often chance alone would have it happen."""

import math
from bisect import bisect
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from statistics import NormalDist
from typing import Self

#: "Would notice" means 19 times in 20.
POWER = 0.95
_STEPS = 2**30


@dataclass(frozen=True)
class Share:
    """An exact binomial test, with the interval that goes with it (Clopper and Pearson).

    The trials may have unequal chances. Their count then varies less than a binomial one with the
    same mean (Hoeffding, 1956), so the test errs on the side of saying nothing.
    """

    hits: int
    trials: int
    #: The mean chance of a hit.
    chance: float
    #: How often fair trials may be called too many hits. And as often, too few.
    risk: float

    @classmethod
    def of(cls, hits: int, chances: Iterable[tuple[Fraction, int]], risk: float) -> Self:
        """`chances` gives each chance, with the number of trials that had it."""
        counted = list(chances)
        trials = sum(count for _, count in counted)
        expected = sum(chance * count for chance, count in counted)
        return cls(hits, trials, float(expected / trials), risk)

    @property
    def observed(self) -> float:
        return self.hits / self.trials

    @property
    def too_many(self) -> bool:
        return at_least(self.hits, self.trials, self.chance) < self.risk

    @property
    def too_few(self) -> bool:
        return at_least(self.trials - self.hits, self.trials, 1 - self.chance) < self.risk

    @cached_property
    def interval(self) -> tuple[float, float]:
        """The chances that these hits do not rule out."""
        low = _lowest_chance(self.hits, self.trials, self.risk)
        return low, 1 - _lowest_chance(self.trials - self.hits, self.trials, self.risk)

    def trials_to_notice(self, rigged: float) -> int:
        """The trials needed, if this share of them were made into hits. A normal approximation."""
        fair, unfair = self.chance, self.chance + rigged * (1 - self.chance)
        z, gap = NormalDist().inv_cdf, unfair - fair
        spread = z(1 - self.risk) * math.sqrt(fair * (1 - fair))
        spread += z(POWER) * math.sqrt(unfair * (1 - unfair))
        # The second term allows for hits being whole numbers.
        return math.ceil((spread / gap) ** 2 + 2 / gap)


def at_least(hits: int, trials: int, chance: float) -> float:
    """The probability of this many hits or more."""
    if hits <= 0:
        return 1.0
    if hits > trials:
        return 0.0
    if hits <= trials * chance:
        # Add up the other tail, so that the terms shrink from the first.
        return 1 - at_least(trials - hits + 1, trials, 1 - chance)
    ways = math.lgamma(trials + 1) - math.lgamma(hits + 1) - math.lgamma(trials - hits + 1)
    term = math.exp(ways + hits * math.log(chance) + (trials - hits) * math.log1p(-chance))
    tail = 0.0
    while term > tail * 1e-12:
        tail += term
        term *= (trials - hits) / (hits + 1) * chance / (1 - chance)
        hits += 1
    return tail


def _lowest_chance(hits: int, trials: int, risk: float) -> float:
    """The least chance at which this many hits are not too many."""
    steps = range(1, _STEPS)
    return bisect(steps, risk, key=lambda step: at_least(hits, trials, step / _STEPS)) / _STEPS
