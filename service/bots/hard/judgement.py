"""A move's worth at a glance: the prospects of the hand kept, against the danger of the discard."""

from service.bots.arithmetic import PORTABLE, Arithmetic, power
from service.bots.distance import goal_of
from service.bots.hard.memory import Memory
from service.bots.hard.suspicion import suspect
from service.bots.hard.ways import ways_to_win
from service.bots.masks import Mask, each, rank_of
from service.game import RANK, Pile

# How good the hope is of getting a missing card in time, by where it lies.
IN_THE_STOCK = 0.08
SPARE_BEFORE_US = 0.15  # in the hand of the seat whose discards we may take
SPARE_ELSEWHERE = 0.03
IN_A_RIVALS_RUN = 0.006
IN_A_KNOWN_PLACE = 0.18  # in the stock or the discard pile, less for each card drawn before it
LEFT_PER_CARD_AHEAD = 0.82
#: The share of that hope which is lost when a rival wants the card too.
CONTESTED = 0.5

#: The prospects that make the race even: more as rivals come near to winning.
EVEN_RACE = 0.05
EVEN_RACE_PER_THREAT = 0.6

# How much to fear that the next seat takes our discard, and that it wins with it.
FEAR_OF_HELPING = 0.6
FEAR_OF_LOSING = 8.0


class Judgement:
    """Worth runs from 0 to 1, which is a win."""

    def __init__(
        self, memory: Memory, cautious: bool = True, arithmetic: Arithmetic = PORTABLE
    ) -> None:
        self._memory, self.cautious = memory, cautious
        self._arithmetic, total = arithmetic, arithmetic.total
        suspicions = [suspect(memory, rival, total) for rival in memory.rivals]
        ranks = range(len(RANK))
        self._wanted = [min(1, total(s.wants[rank] for s in suspicions)) for rank in ranks]
        self._kept = [min(1, total(s.keeps[rank] for s in suspicions)) for rank in ranks]
        self._hopes = [self._hope_of(1 << rank) for rank in ranks]
        threat = total(total(s.wins_with) for s in suspicions)
        self._even_race = EVEN_RACE + EVEN_RACE_PER_THREAT * threat
        self._next_seat = suspicions[0]
        self._safeties: dict[int, float] = {}

    def discards(self, hand: Mask) -> dict[Mask, float]:
        """The worth of each discard from this hand, which includes a drawn card."""
        memory, weights = self._memory, self._hopes.copy()
        cards = each(hand)
        for card in cards:
            weights[rank_of(card)] = 1.0
        ways = ways_to_win(memory.level, weights, self._arithmetic.total)
        buried_under = len(memory.stock) + len(memory.discard_pile)
        worth = {}
        for card in cards:
            rank = rank_of(card)
            lost = ways.using[rank] * (1 - self._hope_behind(buried_under, rank))
            prospects = ways.total - lost
            worth[card] = prospects / (prospects + self._even_race) * self._safety(rank)
        return worth

    def best_discard(self, hand: Mask) -> Mask:
        worth = self.discards(hand)
        return max(worth, key=worth.__getitem__)

    def best_pile(self) -> Pile:
        """Take the face-up card if it is worth more than the stock's top card is on average."""
        memory = self._memory
        face_up = memory.discard_pile[-1]
        if self.best_discard(memory.hand | face_up) == face_up:
            return "stock"
        chances = {memory.stock[0]: 1.0} if memory.stock[0] else self._likely_draws()
        total = self._arithmetic.total
        average = total(chance * self._worth_with(card) for card, chance in chances.items())
        return (
            "discard" if self._worth_with(face_up) * total(chances.values()) > average else "stock"
        )

    def _safety(self, rank: int) -> float:
        """1 for a harmless discard. Worked out on demand, because a portable `exp` is slow."""
        if not self.cautious:
            return 1.0
        if rank not in self._safeties:
            wants, wins = self._next_seat.wants[rank], self._next_seat.wins_with[rank]
            fear = FEAR_OF_HELPING * wants + FEAR_OF_LOSING * wins
            self._safeties[rank] = self._arithmetic.exp(-fear)
        return self._safeties[rank]

    def _likely_draws(self) -> dict[Mask, float]:
        cards = each(self._memory.unseen ^ self._memory.in_some_hand)
        return {card: max(1 - self._kept[rank_of(card)], IN_A_RIVALS_RUN) for card in cards}

    def _worth_with(self, card: Mask) -> float:
        hand = self._memory.hand | card
        if not goal_of(self._memory.level).nearest(hand).missing:
            return 1.0
        return max(self.discards(hand).values())

    def _hope_of(self, card: Mask) -> float:
        memory, rank = self._memory, rank_of(card)
        # The discard pile is the next stock, so its cards come after the stock's.
        to_come = memory.stock + memory.discard_pile
        if card in to_come:
            return self._hope_behind(to_come.index(card), rank)
        *others, before_us = (memory.chance_held_by(rival, card) for rival in memory.rivals)
        hope = before_us * SPARE_BEFORE_US + self._arithmetic.total(others) * SPARE_ELSEWHERE
        if card & memory.unseen:
            uncontested = 1 - CONTESTED * self._wanted[rank]
            hope += memory.chance_in_stock(card) * IN_THE_STOCK * uncontested
        return self._kept[rank] * IN_A_RIVALS_RUN + (1 - self._kept[rank]) * hope

    def _hope_behind(self, cards_ahead: int, rank: int) -> float:
        uncontested = 1 - CONTESTED * self._wanted[rank]
        return IN_A_KNOWN_PLACE * power(LEFT_PER_CARD_AHEAD, cards_ahead) * uncontested
