"""Planning a way to win, once the order of the stock is known.

Rivals are taken to play plainly, like the normal bot. Then only our own moves are open, and a
beam search follows the few most promising lines, turn after turn, until one of them wins.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from operator import itemgetter

from service.bots.arithmetic import log, power
from service.bots.distance import Goal
from service.bots.hard.position import PILES, Move, Position
from service.bots.masks import Mask, each

TURNS_AHEAD = 5
#: A win is worth this much less for each turn that it takes, since rivals may surprise us.
DELAY = 0.85
#: The worth of a line that holds out for ever, and the part of it still unearned after each turn.
HOLDING_OUT = 0.6
UNEARNED = 0.7

# A line's promise is counted in cards that we lack. These are the other things that it weighs.
PER_CARD_RIVALS_LACK = 2.0
CHOICE_OF_WINS = 0.1

#: A line of play: our first move, and where it has led.
Line = tuple[Move, Position]


def plan(
    goal: Goal, start: Position, moves: list[Move], width: int, whim: int
) -> dict[Move, float]:
    """The worth of each first move, from 0 to 1, keeping `width` lines at a time."""
    worth = dict.fromkeys(moves, 0.0)
    promise_of = _promise_of_hands(goal, start)
    tried: Iterable[Line] = [(move, start.after(move)) for move in moves]
    for turn in range(TURNS_AHEAD):
        lines = _survivors(goal, tried, width if turn else len(moves), whim)
        for first, _ in lines:
            worth[first] = HOLDING_OUT * (1 - power(UNEARNED, turn + 1))
        if winners := [first for first, position in lines if position.wins_now(goal)]:
            return worth | dict.fromkeys(winners, power(DELAY, turn))
        if turn + 1 < TURNS_AHEAD:
            tried = _continuations(goal, lines, promise_of)
    return worth


def _survivors(goal: Goal, lines: Iterable[Line], width: int, whim: int) -> list[Line]:
    """The first few lines in which the turn comes back to us."""
    alive = []
    for first, position in lines:
        reached, won_after = position.after_plain_turns(goal, len(position.hands) - 1, whim)
        if won_after is None:
            alive.append((first, reached))
            if len(alive) == width:
                break
    return alive


def _continuations(
    goal: Goal, lines: list[Line], promise_of: Callable[[Mask], float]
) -> Iterator[Line]:
    """Every next move of every line, the most promising first."""
    rated = []
    for first, position in lines:
        rivals = [goal.nearest(hand) for hand in position.hands[1:]]
        lacking = sum(rival.missing for rival in rivals)
        for pile in PILES:
            drawn = position.draw(pile)
            hand = drawn.hands[0]
            for card in each(hand):
                left_lacking = lacking - 1 if card & rivals[0].outs else lacking
                promise = promise_of(hand ^ card) + PER_CARD_RIVALS_LACK * left_lacking
                rated.append((promise, first, drawn, card))
    rated.sort(key=itemgetter(0), reverse=True)
    return ((first, drawn.discard(card)) for _, first, drawn, card in rated)


def _promise_of_hands(goal: Goal, start: Position) -> Callable[[Mask], float]:
    """Rates our hand by the wins that need no card out of a rival's run."""
    locked = sum(goal.nearest(hand).useful for hand in start.hands[1:])
    open_wins = cache(goal.wins_without)

    @cache
    def promise_of(hand: Mask) -> float:
        missing, wins = goal.closest(hand, open_wins(locked & ~hand))
        return CHOICE_OF_WINS * log(1 + wins.bit_count()) - missing

    return promise_of
