"""Whose cards were the best in a deal, whatever the players then did with them.

Identical stand-ins play the deal out. Then every seat's cards, its hand and its share of the stock,
pass to the next seat, and they play again, once for each seat at the table. A fair shuffle is as
likely to give any of these deals as the real one. So if a seat's stand-in wins k of the n deals,
the chance that it wins the real one is exactly k in n, with the advantage of leading allowed for.
"""

from collections.abc import Sequence
from typing import TypeVar

from more_itertools import chunked

from service.bots.distance import goal_of
from service.bots.hard.position import Position
from service.bots.masks import bit_of, mask_of
from service.game import Dealt, Level

T = TypeVar("T")

#: A deal that nobody has won after this many turns favours nobody.
LONGEST_PLAYOUT = 200
#: Chooses among a stand-in's equally good discards. Any large number would do.
WHIM = 2**61 - 1


def winners_by_rotation(level: Level, dealt: Dealt) -> list[int | None]:
    """The seat that wins the real deal, then the seat that wins each rotation of it."""
    seats = [seat for seat, hand in enumerate(dealt.hands) if hand]
    seats = _rotated(seats, seats.index(dealt.leader))
    hands = [mask_of(dealt.hands[seat]) for seat in seats]
    stock = [bit_of(card) for card in dealt.stock]
    # If everyone drew from the stock, each of these blocks would go once round the table.
    blocks = list(chunked(stock, len(seats)))
    winners = []
    for steps in range(len(seats)):
        passed_on = [
            card
            for block in blocks
            for card in (_rotated(block, steps) if len(block) == len(seats) else block)
        ]
        start = Position(tuple(_rotated(hands, steps)), tuple(passed_on), (bit_of(dealt.face_up),))
        _, turns = start.after_plain_turns(goal_of(level), LONGEST_PLAYOUT, WHIM)
        winners.append(None if turns is None else seats[turns % len(seats)])
    return winners


def _rotated(items: Sequence[T], steps: int) -> list[T]:
    return [*items[steps:], *items[:steps]]
