"""Each portal's feed of ended games."""

from collections.abc import Callable, Sequence

from service.game import Ended, Event
from service.game.table import Table
from service.projections.forgetting import ids_by_portal
from service.store import Store
from service.store.people.portals import PUBLIC_PORTAL


class Results:
    name = "results"

    def __init__(self, store: Store) -> None:
        self._feed = store.results

    def wants(self, table: Table, event: Event) -> bool:
        return isinstance(event, Ended) and _feed_of(table) is not None

    def apply(self, table: Table) -> None:
        if portal_id := _feed_of(table):
            self._feed.add(portal_id, table.id, table.game.updated_at)

    def forget(self, tables: Sequence[Table]) -> None:
        for portal_id, game_ids in ids_by_portal(filter(_feed_of, tables)).items():
            self._feed.remove(portal_id, game_ids)

    def reset(self, find: Callable[[str], Table | None]) -> None:
        """A result that is right keeps its place, so the cursors that portals saved stay good."""
        self._feed.sweep(lambda game_id: _feed_of(table) if (table := find(game_id)) else None)


def _feed_of(table: Table) -> str | None:
    portal_id = table.header.portal_id
    return portal_id if table.game.result and portal_id != PUBLIC_PORTAL else None
