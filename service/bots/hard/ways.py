"""Adding up all the ways to win, when some cards are likelier than others.

Give each card a weight. A winning hand weighs the product of its cards' weights.
"""

from collections.abc import Callable, Sequence
from functools import cache
from operator import itemgetter
from typing import NamedTuple

from service.bots.arithmetic import Total, product, total
from service.game import RANK, Level, winning_hands

#: A number for each card, by rank.
ByRank = list[float]


class Ways(NamedTuple):
    #: The weight of all winning hands.
    total: float
    #: The weight of those that use each card.
    using: ByRank


class _Run(NamedTuple):
    ranks: tuple[int, ...]
    weights_in: Callable[[ByRank], Sequence[float]]
    #: At level 3, the runs of the other length that can lie beside it.
    partners_in: Callable[[list[float]], Sequence[float]] | None


def ways_to_win(level: Level, weights: ByRank, total: Total = total) -> Ways:
    """Works run by run, which at level 3 is far less work than hand by hand."""
    runs = _runs_of(level)
    run_weights = [product(run.weights_in(weights)) for run in runs]
    using = [0.0] * len(RANK)
    for run, weight in zip(runs, run_weights, strict=True):
        if run.partners_in:
            weight *= total(run.partners_in(run_weights))
        for rank in run.ranks:
            using[rank] += weight
    return Ways(total(using) / level.hand_size, using)


@cache
def _runs_of(level: Level) -> list[_Run]:
    laid_down = {run for layout in winning_hands(level).values() for run in layout.runs}
    runs = sorted({tuple(sorted(RANK[card] for card in run)) for run in laid_down})

    def partners(run: tuple[int, ...]) -> list[int]:
        fits = (len(other) != len(run) and set(run).isdisjoint(other) for other in runs)
        return [place for place, fit in enumerate(fits) if fit]

    paired = len(level.runs) > 1
    return [
        _Run(run, itemgetter(*run), itemgetter(*partners(run)) if paired else None) for run in runs
    ]
