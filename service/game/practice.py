"""Practice deals, in which the leader's first draw turns on one skill.

An audit makes these deals again, so nothing here may change under released rules.
"""

from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

from service.game.cards import CHAMELEON, Card, Cards, looks_like, numbers_of, without
from service.game.levels import Level
from service.game.runs import runs_of
from service.game.setup import Deal, Skill
from service.game.state import Game

#: The shuffles that pick puzzles count from here, far above those of cards.
_PICKS = 2**31


class Puzzle(NamedTuple):
    #: A run that lacks one card.
    held: Cards
    #: That card, or a decoy.
    face_up: Card


def practice_deal(game: Game, skill: Skill, leader: int) -> Deal:
    level, chance, counter = game.level, game.chance, _PICKS + 2 * (game.round.number + 1)
    true_or_decoy = chance.shuffle(puzzles(level, skill), counter)[0]
    held, face_up = chance.shuffle(true_or_decoy, counter + 1)[0]
    deck = chance.shuffle(level.deck, game.stocks_made + 1)
    hand = (*held, *islice(_spares(level, (*held, face_up), deck), level.hand_size - len(held)))
    rest = (card for card in deck if card not in (*hand, face_up))
    hands = tuple(
        hand if number == leader else () if seat.out else tuple(islice(rest, level.hand_size))
        for number, seat in enumerate(game.seats)
    )
    return Deal(hands, face_up, tuple(rest))


@cache
def puzzles(level: Level, skill: Skill) -> tuple[list[Puzzle], list[Puzzle]]:
    """Those whose face-up card completes the run, and those in which it only seems to."""
    true, decoys = [], []
    for run, _ in runs_of(level, min(level.runs)):
        for place, card in enumerate(run):
            held, is_the_skill = without(run, card), _skill_of(run, place) == skill
            if is_the_skill:
                true.append(Puzzle(held, card))
            if skill == "chameleon":
                tempting = [] if CHAMELEON in run else [CHAMELEON]
            else:
                tempting = [c for c in level.deck if is_the_skill and looks_like(c, card)]
            decoys += [Puzzle(held, c) for c in tempting if _is_apart(c, held, level.hand_size)]
    return true, decoys


def _skill_of(run: Cards, place: int) -> Skill | None:
    with_neighbours = run[max(place - 1, 0) : place + 2]
    if CHAMELEON in run:
        return "chameleon" if CHAMELEON in with_neighbours else None
    if len({int(card) // 10 for card in with_neighbours}) > 1:
        return "across_ten"
    return "previous" if place == 0 else "next" if place == len(run) - 1 else "between"


def _spares(level: Level, puzzle: Cards, deck: Cards) -> Iterator[Card]:
    """Cards to fill the hand with, which share no run with the puzzle and make no better one."""
    taken: Cards = ()
    for card in without(deck, CHAMELEON):
        if _is_apart(card, puzzle, max(level.runs)) and _is_apart(card, taken, 2):
            taken = (*taken, card)
            yield card


def _is_apart(card: Card, others: Cards, distance: int) -> bool:
    numbers = [number for other in others for number in numbers_of(other)]
    return all(abs(own - number) >= distance for own in numbers_of(card) for number in numbers)
