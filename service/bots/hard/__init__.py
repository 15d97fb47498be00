"""The hard bot. It remembers the round, reads its rivals, and thinks ahead where it can.

While the stock is unknown it goes by `judgement`, checked at level 1 by `playouts`. Once the pile
has been turned over unshuffled, it makes `plans`, and with two players it solves `endings`.
All work is counted, never timed, so the same sight and seed give the same move.
"""

from service.bots.arithmetic import PORTABLE, Arithmetic
from service.bots.dice import Dice
from service.bots.distance import goal_of
from service.bots.hard import playouts
from service.bots.hard.foresight import best_move
from service.bots.hard.judgement import Judgement
from service.bots.hard.memory import Memory, recall
from service.bots.masks import Mask, card_of
from service.bots.sight import Sight
from service.game import Card, Pile

#: Two cautious players can block each other for ever. After this many turns each, take risks.
PATIENCE = 20


class Hard:
    def __init__(self, seed: int, arithmetic: Arithmetic = PORTABLE) -> None:
        self._seed, self._arithmetic = seed, arithmetic
        #: With the stock known, the discard is chosen together with the pile. It is kept here,
        #: under the hand that the draw should give.
        self._intended: dict[Mask, Mask] = {}

    def choose_pile(self, sight: Sight) -> Pile:
        memory, dice = recall(sight), Dice(self._seed)
        if not goal_of(memory.level).nearest(memory.hand | memory.discard_pile[-1]).missing:
            return "discard"
        judgement = self._judge(memory)
        if memory.knows_the_stock:
            move = best_move(memory, judgement, dice)
            drawn = memory.stock[0] if move.pile == "stock" else memory.discard_pile[-1]
            self._intended = {memory.hand | drawn: move.discard}
            return move.pile or "stock"
        if memory.level.number == 1 and judgement.cautious:
            return playouts.best_pile(memory, judgement, dice)
        return judgement.best_pile()

    def choose_discard(self, sight: Sight) -> Card:
        memory, dice = recall(sight), Dice(self._seed)
        goal = goal_of(memory.level)
        if not goal.nearest(memory.hand).missing:
            return card_of(goal.spare_cards(memory.hand)[0])
        if memory.hand in self._intended:
            return card_of(self._intended[memory.hand])
        judgement = self._judge(memory)
        if memory.knows_the_stock:
            return card_of(best_move(memory, judgement, dice).discard)
        if memory.level.number == 1 and judgement.cautious:
            return card_of(playouts.best_discard(memory, judgement, dice))
        return card_of(judgement.best_discard(memory.hand))

    def _judge(self, memory: Memory) -> Judgement:
        return Judgement(memory, memory.own_turns < PATIENCE, self._arithmetic)
