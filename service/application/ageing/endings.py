"""The subscribers that hear of a game's end, on behalf of the read side and of the archiver."""

from service.game import Ended, Event
from service.game.table import Table
from service.store import Store
from service.store.logs.feed import Fact


class FeedNotes:
    """All that the request which ends a game does for the projections, however many they are."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def wants(self, table: Table, event: Event) -> bool:
        return isinstance(event, Ended)

    def apply(self, table: Table) -> None:
        if table.game.result:
            ended = Fact("ended", table.header.portal_id, table.id, table.hash)
            self._store.feed.note([ended], self._store.clock.now())


class Endings:
    """Lists the ended games that wait in Redis to be archived or deleted."""

    def __init__(self, store: Store) -> None:
        self._endings = store.endings

    def wants(self, table: Table, event: Event) -> bool:
        return isinstance(event, Ended)

    def apply(self, table: Table) -> None:
        if table.game.result:
            self._endings.add(table.header.portal_id, table.id, table.at)
