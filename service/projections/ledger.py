"""Noting ended games for their portal's ledger. Its order is in no log, so it has no reset."""

from service.game import Ended, Event
from service.game.table import Table
from service.store import Store
from service.store.people.portals import PUBLIC_PORTAL


class LedgerNotes:
    def __init__(self, store: Store) -> None:
        self._store = store

    def wants(self, table: Table, event: Event) -> bool:
        return isinstance(event, Ended) and table.header.portal_id != PUBLIC_PORTAL

    def apply(self, table: Table) -> None:
        if table.game.result:
            now = self._store.clock.now()
            self._store.ledgers.note(table.header.portal_id, table.id, table.hash, now)
