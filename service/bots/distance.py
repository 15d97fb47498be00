"""How far a hand is from winning, and which cards bring it nearer.

A set of winning hands is one large integer with a bit for each, so that a few integer operations
compare a hand with all 924 at once.
"""

from functools import cache, lru_cache

from msgspec import Struct

from service.bots.masks import Mask, each, mask_of
from service.game import Level, winning_hands

#: Searches meet the same hands again and again. These bound the memory spent on them.
HANDS_REMEMBERED = 2**13
COUNTS_REMEMBERED = 2**10


class Nearest(Struct, frozen=True, gc=False):
    """A hand, measured against the winning hands from which it lacks the fewest cards."""

    missing: int
    #: The cards held that have a place in one of them.
    useful: Mask
    #: The cards not held that would bring the hand nearer.
    outs: Mask


class Goal:
    """The winning hands of a level. `goal_of` gives one."""

    def __init__(self, level: Level) -> None:
        wins = [mask_of(hand) for hand in winning_hands(level)]
        self._hand_size = level.hand_size
        self._all_wins = (1 << len(wins)) - 1
        self._wins_with = dict.fromkeys(each(mask_of(level.deck)), 0)
        for place, win in enumerate(wins):
            for card in each(win):
                self._wins_with[card] |= 1 << place
        self._counts = lru_cache(COUNTS_REMEMBERED)(self._count)
        self.nearest = lru_cache(HANDS_REMEMBERED)(self._nearest)
        self.best_discards = lru_cache(HANDS_REMEMBERED)(self._best_discards)

    def missing(self, hand: Mask) -> int:
        """As in `nearest`, which is slower."""
        return self.closest(hand, self._all_wins)[0]

    def spare_cards(self, hand: Mask) -> list[Mask]:
        """The cards that can go, after a draw, without setting the hand back."""
        _, wins = self.closest(hand, self._all_wins)
        return [card for card in each(hand) if wins & ~self._wins_with[card]]

    def wins_without(self, cards: Mask) -> int:
        wins = self._all_wins
        for card in each(cards):
            wins &= ~self._wins_with[card]
        return wins

    def closest(self, hand: Mask, wins: int) -> tuple[int, int]:
        """The fewest cards missing from any of these winning hands, and the hands that tie."""
        ones, twos, fours = self._counts(hand)
        missing = self._hand_size
        for worth, digit in ((4, fours), (2, twos), (1, ones)):
            if wins & digit:
                wins &= digit
                missing -= worth
        return missing, wins

    def _count(self, hand: Mask) -> tuple[int, int, int]:
        """The cards held of every winning hand at once, as one integer for each binary digit."""
        ones = twos = fours = 0
        for card in each(hand):
            with_card = self._wins_with[card]
            carry = ones & with_card
            ones ^= with_card
            fours |= twos & carry
            twos ^= carry
        return ones, twos, fours

    def _nearest(self, hand: Mask) -> Nearest:
        missing, wins = self.closest(hand, self._all_wins)
        cards = sum([card for card, with_card in self._wins_with.items() if wins & with_card])
        return Nearest(missing, cards & hand, cards & ~hand)

    def _best_discards(self, hand: Mask) -> tuple[Mask, ...]:
        """The spare cards that leave the most outs, lowest first."""
        outs = {card: self.nearest(hand ^ card).outs.bit_count() for card in self.spare_cards(hand)}
        most = max(outs.values())
        return tuple(card for card in outs if outs[card] == most)


@cache
def goal_of(level: Level) -> Goal:
    return Goal(level)
