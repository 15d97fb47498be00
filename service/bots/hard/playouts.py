"""Playing the round out in thought, on many guesses, to see which choice wins most often.

Only level 1 rounds are short enough for this to say more than the judgement does alone, so the
judgement keeps a small vote.
"""

from functools import cache

from service.bots.dice import Dice
from service.bots.distance import Goal, goal_of
from service.bots.hard.guesses import guess
from service.bots.hard.judgement import Judgement
from service.bots.hard.memory import Memory
from service.bots.hard.position import PILES, Position
from service.bots.masks import Mask
from service.game import Pile

GUESSES = 150
SWAPS_APART = 3
LONGEST_PLAYOUT = 30
#: The judgement's vote, as a share of the playouts.
VOTE_ON_DISCARDS = 0.1
VOTE_ON_PILES = 0.03


def best_pile(memory: Memory, judgement: Judgement, dice: Dice) -> Pile:
    goal, face_up = goal_of(memory.level), memory.discard_pile[-1]
    discard_from = cache(judgement.best_discard)
    if discard_from(memory.hand | face_up) == face_up:
        return "stock"
    wins = dict.fromkeys(PILES, 0.0)
    wins[judgement.best_pile()] = VOTE_ON_PILES * GUESSES
    for position in guess(memory, dice, GUESSES, SWAPS_APART):
        whim = dice.bits(64)
        for pile in PILES:
            drawn = position.draw(pile)
            if goal.nearest(drawn.hands[0]).missing:
                wins[pile] += _play_out(goal, drawn.discard(discard_from(drawn.hands[0])), whim)
            else:
                wins[pile] += 1
    return max(wins, key=wins.__getitem__)


def best_discard(memory: Memory, judgement: Judgement, dice: Dice) -> Mask:
    goal, worth = goal_of(memory.level), judgement.discards(memory.hand)
    vote = VOTE_ON_DISCARDS * GUESSES / max(worth.values())
    wins = {card: vote * worth[card] for card in worth}
    for position in guess(memory, dice, GUESSES, SWAPS_APART):
        whim = dice.bits(64)
        for card in wins:
            wins[card] += _play_out(goal, position.discard(card), whim)
    return max(wins, key=wins.__getitem__)


def _play_out(goal: Goal, position: Position, whim: int) -> float:
    """1 if the seat that has just discarded wins, and an even share if nobody does."""
    players = len(position.hands)
    _, won_after = position.after_plain_turns(goal, LONGEST_PLAYOUT, whim)
    return 1 / players if won_after is None else won_after % players == players - 1
