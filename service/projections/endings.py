"""The ended games that wait in Redis to be archived or deleted."""

from collections.abc import Callable

from service.game import Ended, Event
from service.game.table import Table
from service.store import Store


class Endings:
    name = "endings"

    def __init__(self, store: Store) -> None:
        self._endings = store.endings

    def wants(self, table: Table, event: Event) -> bool:
        return isinstance(event, Ended)

    def apply(self, table: Table) -> None:
        if table.game.result:
            self._endings.add(table.header.portal_id, table.id, table.at)

    def reset(self, find: Callable[[str], Table | None]) -> None:
        def portal_of(game_id: str) -> str | None:
            table = find(game_id)
            return table.header.portal_id if table and table.game.result else None

        self._endings.sweep(portal_of)
