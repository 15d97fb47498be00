"""The steps by which a game leaves Redis, whether it is being archived or deleted.

It is marked, every subscriber forgets it, and only then is its log removed. So after a crash the
log is still there to say what else must go.
"""

from collections.abc import Sequence

from service.application.lobby.making import rematch_id
from service.application.services import Services
from service.eventsourcing.projection import Projection
from service.game import Ended, Event
from service.game.table import Table
from service.projections.forgetting import Forgetful
from service.store.logs.tombstones import Fate
from service.times import DAY, SECOND, Millis

#: Longer than any request that could still be about to make a game with the same id.
_SHORTEST_MARK: Millis = 600 * SECOND


def tell_primary_subscribers(rami: Services, table: Table) -> None:
    """Those whose data could not be made again later. A game from 1.0 may be new to them."""
    for subscriber in rami.tables.subscribers:
        if not isinstance(subscriber, Projection):
            subscriber.apply(table)


def mark(rami: Services, tables: Sequence[Table], fate: Fate) -> None:
    """A mark lasts for as long as something in Redis may lead to the game's id.

    Idempotency keys and quick-play do so for a day. The game that a rematch follows does so for as
    long as it stays, and any game from 1.0 may be a rematch: only an archive remembers those.
    """
    now, lifetimes = rami.store.clock.now(), dict[str, Millis | None]()
    unknown_until = 0 if rami.archive else rami.store.upgrade.upgraded_at()
    for table in tables:
        may_be_a_rematch = table.header.rematch_of or table.game.created_at < unknown_until
        lifetime = max(table.at + DAY - now, _SHORTEST_MARK)
        lifetimes[table.id] = None if may_be_a_rematch else lifetime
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
