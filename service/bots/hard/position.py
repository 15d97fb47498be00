"""A table with every card face up, real or guessed, on which to try moves in thought.

It repeats the turn of `service.game` on bit masks, because a search plays thousands of turns.
"""

from collections.abc import Iterator
from typing import NamedTuple

from service.bots.distance import Goal
from service.bots.masks import Mask, each
from service.game import Pile

PILES: tuple[Pile, ...] = ("stock", "discard")


class Move(NamedTuple):
    #: None when the card has already been drawn.
    pile: Pile | None
    discard: Mask


class Position(NamedTuple):
    #: In playing order, starting with the seat whose turn it is.
    hands: tuple[Mask, ...]
    #: Top card first.
    stock: tuple[Mask, ...]
    #: Bottom card first.
    discard_pile: tuple[Mask, ...]

    def draw(self, pile: Pile | None) -> "Position":
        hands, stock, discards = self
        if pile == "discard":
            return Position((hands[0] | discards[-1], *hands[1:]), stock, discards[:-1])
        if pile == "stock":
            hands = (hands[0] | stock[0], *hands[1:])
            return (
                Position(hands, stock[1:], discards) if stock[1:] else Position(hands, discards, ())
            )
        return self

    def discard(self, card: Mask) -> "Position":
        hands, stock, discards = self
        return Position((*hands[1:], hands[0] ^ card), stock, (*discards, card))

    def after(self, move: Move) -> "Position":
        return self.draw(move.pile).discard(move.discard)

    def moves(self, has_drawn: bool = False) -> Iterator[Move]:
        for pile in (None,) if has_drawn else PILES:
            for card in each(self.draw(pile).hands[0]):
                yield Move(pile, card)

    def wins_now(self, goal: Goal) -> bool:
        """Whether either pile gives the seat about to draw its last card."""
        near = goal.nearest(self.hands[0])
        return near.missing <= bool(near.outs & (self.stock[0] | self.discard_pile[-1]))

    def after_plain_turns(self, goal: Goal, turns: int, whim: int) -> tuple["Position", int | None]:
        """Play on as the normal bot would, with `whim` choosing among equally good discards.

        Stops at a win, and then also gives the number of turns played before it.
        """
        hands, stock, discards = list(self.hands), self.stock, self.discard_pile
        for turn in range(turns):
            hand = hands.pop(0)
            near = goal.nearest(hand)
            if discards[-1] & near.outs:
                card, discards = discards[-1], discards[:-1]
            else:
                card, stock = stock[0], stock[1:]
                if not stock:
                    stock, discards = discards, ()
            if near.missing <= bool(card & near.outs):
                return self, turn
            hand |= card
            choices = goal.best_discards(hand)
            card = choices[whim % hand % len(choices)]
            hands.append(hand ^ card)
            discards += (card,)
        return Position(tuple(hands), stock, discards), None
