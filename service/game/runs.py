"""Which hands win, and how they are laid down."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import chain, groupby, product
from typing import NamedTuple

from service.game.cards import CHAMELEON, CHAMELEON_STANDS_FOR, RANK, Card, Cards, in_order
from service.game.levels import Level


class Layout(NamedTuple):
    """A winning hand on the table: its runs, shortest first."""

    runs: tuple[Cards, ...]
    chameleon_as: int | None


def winning_layout(level: Level, hand: Iterable[Card]) -> Layout | None:
    return winning_hands(level).get(frozenset(hand))


def stray_cards(level: Level, hand: Iterable[Card]) -> Cards:
    """The cards that do not follow: those outside the nearest winning hand.

    Of several that are as near, the one that keeps the longest runs whole is taken, so `4 6 7`
    blames the 4. After that, a number is kept rather than the Chameleon.
    """
    held, layouts = frozenset(hand), winning_hands(level)
    most = max(len(held & winning) for winning in layouts)
    nearest = max(
        (winning for winning in layouts if len(held & winning) == most),
        key=lambda winning: (_lengths_held(layouts[winning], held), CHAMELEON not in winning),
    )
    return in_order(held - nearest)


@cache
def winning_hands(level: Level) -> Mapping[frozenset[Card], Layout]:
    """Every winning hand. Of several layouts, the one whose cards rank lowest in turn is kept."""
    hands: dict[frozenset[Card], Layout] = {}
    for parts in product(*(runs_of(level, length) for length in level.runs)):
        runs = tuple(run for run, _ in parts)
        hand = frozenset(chain(*runs))
        if len(hand) == level.hand_size:
            chameleon_as = next((number for _, number in parts if number is not None), None)
            layout = Layout(runs, chameleon_as)
            hands[hand] = min(hands.get(hand, layout), layout, key=_ranks)
    return hands


def runs_of(level: Level, length: int) -> Iterator[tuple[Cards, int | None]]:
    """Each run of this length, with the number that the Chameleon stands for in it."""
    for first in range(level.lowest, level.highest - length + 2):
        numbers = range(first, first + length)
        yield tuple(map(str, numbers)), None
        for replaced in CHAMELEON_STANDS_FOR:
            if replaced in numbers:
                yield tuple(CHAMELEON if n == replaced else str(n) for n in numbers), replaced


def _lengths_held(layout: Layout, held: frozenset[Card]) -> list[int]:
    """How long each unbroken stretch of held cards is in these runs, longest first."""
    stretches = (
        len(list(cards))
        for run in layout.runs
        for is_held, cards in groupby(run, key=held.__contains__)
        if is_held
    )
    return sorted(stretches, reverse=True)


def _ranks(layout: Layout) -> list[int]:
    return [RANK[card] for card in chain(*layout.runs)]
