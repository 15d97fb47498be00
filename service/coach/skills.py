"""Where a card fits in a hand, and which skills it takes to see that."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from service.bots.distance import goal_of
from service.bots.masks import mask_of
from service.game import CHAMELEON, SKILLS, Card, Cards, Layout, Level, Skill, winning_hands

#: A run, from each number to the card that stands for it.
_Run = dict[int, Card]


class Fit(NamedTuple):
    #: The card, and those held of the same run, in the run's order.
    cards: Cards
    #: Empty unless the card is next to one of them.
    skills: tuple[Skill, ...]


def fit_of(level: Level, hand: Cards, card: Card) -> Fit:
    """The card's place in the winning hands that are nearest once it is held.

    Of several places, the one that a child sees most easily is taken: with the most neighbours,
    then the most cards, then without the Chameleon.
    """
    held = {*hand, card}
    places = [
        {number: other for number, other in run.items() if other in held}
        for run in _nearest_runs(level, held)
        if card in run.values()
    ]
    if not places:
        return Fit((card,), ())
    run = max(
        places, key=lambda r: (len(_neighbours(r, card)), len(r), CHAMELEON not in r.values())
    )
    return Fit(tuple(run.values()), _skills(run, card))


def _skills(run: _Run, card: Card) -> tuple[Skill, ...]:
    number, neighbours = _number_of(run, card), _neighbours(run, card)
    if not neighbours:
        return ()
    tested: dict[Skill, bool] = {
        "next": neighbours == [number - 1],
        "previous": neighbours == [number + 1],
        "between": len(neighbours) == 2,
        "across_ten": any(other // 10 != number // 10 for other in neighbours),
        "chameleon": CHAMELEON in (card, *(run[other] for other in neighbours)),
    }
    return tuple(skill for skill in SKILLS if tested[skill])


def _number_of(run: _Run, card: Card) -> int:
    return next(number for number, other in run.items() if other == card)


def _neighbours(run: _Run, card: Card) -> list[int]:
    number = _number_of(run, card)
    return [other for other in (number - 1, number + 1) if other in run]


def _nearest_runs(level: Level, held: set[Card]) -> Iterator[_Run]:
    goal, runs = goal_of(level), _runs_of_each_winning_hand(level)
    _, wins = goal.closest(mask_of(held), goal.wins_without(0))
    while wins:
        lowest = wins & -wins
        yield from runs[lowest.bit_length() - 1]
        wins ^= lowest


@cache
def _runs_of_each_winning_hand(level: Level) -> list[list[_Run]]:
    return [_runs_in(layout) for layout in winning_hands(level).values()]


def _runs_in(layout: Layout) -> list[_Run]:
    """Seven in a row count as one run, since a child sees no seam in them."""
    runs = [
        {(layout.chameleon_as or 0) if card == CHAMELEON else int(card): card for card in run}
        for run in layout.runs
    ]
    numbered = sorted(item for run in runs for item in run.items())
    numbers = [number for number, _ in numbered]
    return [dict(numbered)] if numbers == list(range(numbers[0], numbers[-1] + 1)) else runs
