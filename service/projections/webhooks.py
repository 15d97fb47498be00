"""Noting that a portal is owed webhooks. What was delivered is in no log, so it has no reset."""

from collections.abc import Sequence

from service.game import Dealt, Ended, Event
from service.game.table import Table
from service.projections.forgetting import ids_by_portal
from service.store import Store
from service.store.people.portals import PUBLIC_PORTAL


class OwedWebhooks:
    def __init__(self, store: Store) -> None:
        self._store = store

    def wants(self, table: Table, event: Event) -> bool:
        """Every round's end comes in one append with a deal or with the game's end."""
        return isinstance(event, (Dealt, Ended)) and table.header.portal_id != PUBLIC_PORTAL

    def apply(self, table: Table) -> None:
        store, game = self._store, table.game
        if table.header.portal_id == PUBLIC_PORTAL or game.status == "waiting":
            return
        portal = store.portals.get(table.header.portal_id, fresh=True)
        if portal and portal.webhook_url and game.updated_at >= portal.webhooks_since:
            store.deliveries.owe(portal.id, game.id, game.version, store.clock.now())

    def forget(self, tables: Sequence[Table]) -> None:
        for portal_id, game_ids in ids_by_portal(tables).items():
            if portal_id != PUBLIC_PORTAL:
                self._store.loose_ends.forget_webhooks(portal_id, game_ids)
