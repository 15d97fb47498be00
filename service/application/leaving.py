"""The steps by which a game leaves Redis, whether it is being archived or deleted.

It is marked, every subscriber forgets it, and only then is its log removed. So after a crash the
log is still there to say what else must go.
"""

from collections.abc import Sequence

from service.application.lobby import rematch_id
from service.application.services import Services
from service.eventsourcing.projection import Projection
from service.game import Ended, Event
from service.game.table import Table
from service.projections.leaving import Forgetful
from service.store.departures import Fate
from service.times import DAY, SECOND, Millis

#: Longer than any request that could still be about to make a game with the same id.
_SHORTEST_MARK: Millis = 600 * SECOND


def tell_primary_subscribers(rami: Services, table: Table) -> None:
    """Those whose data could not be made again later. A game from 1.0 may be new to them."""
    for subscriber in rami.tables.subscribers:
        if not isinstance(subscriber, Projection):
            subscriber.apply(table)


def mark(rami: Services, tables: Sequence[Table], fate: Fate) -> None:
    """Idempotency keys and quick-play lead to a game for a day. So does its rematch's first game,
    for as long as that one is in Redis.
    """
    now = rami.store.clock.now()
    lifetimes = {
        table.id: None if table.header.rematch_of else max(table.at + DAY - now, _SHORTEST_MARK)
        for table in tables
    }
    rami.store.departures.mark(fate, lifetimes)


def remove(rami: Services, tables: Sequence[Table]) -> None:
    """They must have been marked."""
    departures = rami.store.departures
    _forget(rami, tables)
    departures.remove_logs(table.id for table in tables)
    follows = {table.id: old_id for table in tables if (old_id := table.header.rematch_of)}
    traces = zip(follows, departures.traces([*follows.values()]), strict=True)
    unreachable = [game_id for game_id, old in traces if not old.has_log]
    departures.let_marks_expire([*unreachable, *(rematch_id(table.id) for table in tables)], DAY)
    rami.store.endings.remove((table.header.portal_id, table.id) for table in tables)


class Stragglers:
    """Takes back what a slow process has just filed for a game that left Redis meanwhile.

    It files and then reads the mark; `remove` follows the mark. Whichever is second sees the other.
    """

    def __init__(self, rami: Services) -> None:
        self._rami = rami

    def wants(self, table: Table, event: Event) -> bool:
        return isinstance(event, Ended)

    def apply(self, table: Table) -> None:
        if table.game.result and self._rami.store.departures.traces([table.id])[0].fate:
            _forget(self._rami, [table])


def _forget(rami: Services, tables: Sequence[Table]) -> None:
    for subscriber in rami.tables.subscribers:
        if isinstance(subscriber, Forgetful):
            subscriber.forget(tables)
