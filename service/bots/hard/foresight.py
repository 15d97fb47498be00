"""Choosing a move when the order of the stock is known: proof first, then plans."""

from service.bots.dice import Dice
from service.bots.distance import goal_of
from service.bots.hard.endings import Ending
from service.bots.hard.guesses import guess
from service.bots.hard.judgement import Judgement
from service.bots.hard.memory import Memory
from service.bots.hard.plans import plan
from service.bots.hard.position import Move, Position

# With cards unseen, many narrow plans do better than a few wide ones.
GUESSES = 10
SWAPS_APART = 20
WIDTH_WHEN_GUESSING = 6
WIDTH_WHEN_SURE = 16
#: The weight of the judgement, which decides between moves that the plans rate about the same.
JUDGEMENTS_VOTE = 0.15


def best_move(memory: Memory, judgement: Judgement, dice: Dice) -> Move:
    goal = goal_of(memory.level)
    position = _known_cards(memory)
    moves = list(position.moves(memory.has_drawn))
    for move in moves:
        if not goal.nearest(position.after(move).hands[-1]).missing:
            return move

    nothing_hidden = len(memory.rivals) == 1 and not memory.unseen
    if nothing_hidden and (forced := Ending(goal).winning_move(position, moves)):
        return forced

    worth = _judged(judgement, position, moves)
    if not judgement.cautious:
        # Plans would go on blocking, and putting the face-up card back only passes the turn.
        passing = Move("discard", sum(position.discard_pile[-1:]))
        return max((move for move in moves if move != passing), key=worth.__getitem__)

    guesses, width = (GUESSES, WIDTH_WHEN_GUESSING) if memory.unseen else (1, WIDTH_WHEN_SURE)
    for guessed in guess(memory, dice, guesses, SWAPS_APART):
        for move, planned in plan(goal, guessed, moves, width, dice.bits(64)).items():
            worth[move] += planned / guesses
    moves.sort(key=worth.__getitem__, reverse=True)
    if nothing_hidden:
        ending = Ending(goal)
        return next((move for move in moves if not ending.loses(position, move)), moves[0])
    return moves[0]


def _known_cards(memory: Memory) -> Position:
    hands = (memory.hand, *(rival.known for rival in memory.rivals))
    return Position(hands, tuple(memory.stock), tuple(memory.discard_pile))


def _judged(judgement: Judgement, position: Position, moves: list[Move]) -> dict[Move, float]:
    piles = {move.pile for move in moves}
    discards = {pile: judgement.discards(position.draw(pile).hands[0]) for pile in piles}
    return {move: JUDGEMENTS_VOTE * discards[move.pile][move.discard] for move in moves}
