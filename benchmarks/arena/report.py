"""Outcomes as rows of a Markdown table."""

from collections import Counter
from collections.abc import Iterable
from math import ceil, sqrt

from benchmarks.arena.match import Match, Outcome

HEADER = """\
| Bot | Against | Level | Players | Rounds | Won, % | Stalemates, % | p99, ms |
| --- | --- | --- | --- | --- | --- | --- | --- |"""

Z_95 = 1.96


def row(match: Match, outcomes: Iterable[Outcome]) -> str:
    results: Counter[str] = Counter()
    seconds: list[float] = []
    for outcome in outcomes:
        results[outcome.result] += 1
        seconds += outcome.seconds
    rounds = results.total()
    cells = (
        match.bot,
        match.against,
        match.level,
        match.players,
        f"{rounds:,}",
        rate(results["won"], rounds),
        rate(results["stalemate"], rounds),
        f"{1000 * p99(seconds):.2f}" if seconds else "",
    )
    return f"| {' | '.join(map(str, cells))} |"


def interval(count: int, rounds: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays honest for rates near zero."""
    centre = count + Z_95**2 / 2
    spread = Z_95 * sqrt(count * (rounds - count) / rounds + Z_95**2 / 4)
    return max(0, centre - spread) / (rounds + Z_95**2), (centre + spread) / (rounds + Z_95**2)


def p99(values: list[float]) -> float:
    return sorted(values)[ceil(0.99 * len(values)) - 1]


def rate(count: int, rounds: int) -> str:
    low, high = interval(count, rounds)
    return f"{100 * count / rounds:.1f} ({100 * low:.1f} to {100 * high:.1f})"
