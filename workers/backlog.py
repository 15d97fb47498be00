"""The due work that one dispatcher has claimed, and the order in which it is handed out.

Portals share the workers equally, the guests counting as one. So do the players within a portal.
"""

from collections import defaultdict
from typing import NamedTuple

from service.game.table import Table
from service.store.logs.schedule import Work
from service.times import Millis
from workers.fair_queue import FairQueue
from workers.turns import bot_to_play, thinks_at_length

#: Costs, in units of about half a millisecond of a worker's time.
CLOCK, QUICK_BOT, SLOW_BOT = 1, 2, 16
#: New work waits for about two batches, so they must be short.
BATCH = 60


class Claim(NamedTuple):
    work: Work
    portal_id: str = ""
    player_id: str = ""
    cost: int = CLOCK

    @classmethod
    def at(cls, table: Table, work: Work) -> "Claim":
        """A table counts against whoever made it, or else against its first player."""
        player_id = table.header.creator or next(iter(table.player_ids), "")
        return cls(work, table.header.portal_id, player_id, _cost(table))


class Backlog:
    def __init__(self) -> None:
        #: Says whose turn it is. That portal's own queue then says which work is next.
        self._portals = FairQueue[str]()
        self._within: defaultdict[str, FairQueue[Claim]] = defaultdict(FairQueue)
        self._claimed_at: dict[Work, Millis] = {}

    def __len__(self) -> int:
        return len(self._claimed_at)

    def add(self, claim: Claim, now: Millis) -> None:
        if claim.work in self._claimed_at:
            return
        self._claimed_at[claim.work] = now
        self._portals.push(claim.portal_id, claim.cost, claim.portal_id)
        # Clocks count as another owner, so that they do not wait behind their player's bots.
        owner = claim.player_id, claim.cost == CLOCK
        self._within[claim.portal_id].push(owner, claim.cost, claim)

    def next_batch(self) -> list[Work]:
        """The cheapest first, so clocks go before thinking."""
        batch, room = list[Claim](), BATCH
        while self._portals and room > 0:
            claim = self._within[self._portals.pop()].pop()
            del self._claimed_at[claim.work]
            batch.append(claim)
            room -= claim.cost
        return [claim.work for claim in sorted(batch, key=lambda claim: claim.cost)]

    def claimed_by(self, time: Millis) -> list[Work]:
        """Other threads may ask too, so it looks at a copy."""
        return [work for work, at in self._claimed_at.copy().items() if at <= time]


def _cost(table: Table) -> int:
    game = table.game
    if (difficulty := bot_to_play(game)) is None:
        return CLOCK
    bots_after = 0 if game.options.bot_delay_ms else len(game.seats) - len(table.player_ids) - 1
    return (SLOW_BOT if thinks_at_length(difficulty) else QUICK_BOT) + bots_after * QUICK_BOT
