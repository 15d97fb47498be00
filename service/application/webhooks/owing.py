"""The subscribers that note what a portal is owed. What was delivered is in no log."""

from typing import Any

from service import game, tournament
from service.game.table import Table
from service.store import Store
from service.store.logs.event_store import RedisEventStore
from service.store.logs.loose_ends import TOURNAMENT_PREFIX
from service.store.people.portals import PUBLIC_PORTAL
from service.times import Millis
from service.tournament.aggregate import TournamentAggregate

#: Webhook progress is a version. A tournament has one webhook, so it only ever goes from 0 to this.
TOURNAMENT_VERSION = 1


class _Owing:
    def __init__(self, store: Store) -> None:
        self._store = store

    def _owe(self, portal_id: str, subject: str, version: int, at: Millis) -> bool:
        store = self._store
        portal = store.portals.get(portal_id, fresh=True)
        if is_owed := bool(portal and portal.webhook_url and at >= portal.webhooks_since):
            store.deliveries.owe(portal_id, subject, version, store.clock.now())
        return is_owed


class OwedWebhooks(_Owing):
    def wants(self, table: Table, event: game.Event) -> bool:
        """Every round's end comes in one append with a deal or with the game's end."""
        is_news = isinstance(event, (game.Dealt, game.Ended))
        return is_news and table.header.portal_id != PUBLIC_PORTAL

    def apply(self, table: Table) -> None:
        store, portal_id = self._store, table.header.portal_id
        if portal_id == PUBLIC_PORTAL or table.game.status == "waiting":
            return
        is_owed = self._owe(portal_id, table.id, table.version, table.game.updated_at)
        if is_owed and table.game.result:
            _take_back_if_gone(store.logs, portal_id, table.id)


class OwedTournamentWebhook(_Owing):
    def wants(self, aggregate: TournamentAggregate, event: tournament.Event) -> bool:
        is_a_portals = aggregate.tournament.setup.organiser_id is None
        return isinstance(event, tournament.events.Ended) and is_a_portals

    def apply(self, aggregate: TournamentAggregate) -> None:
        setup, subject = aggregate.tournament.setup, TOURNAMENT_PREFIX + aggregate.id
        is_news = aggregate.tournament.result and not setup.organiser_id
        if is_news and self._owe(setup.portal_id, subject, TOURNAMENT_VERSION, aggregate.at):
            _take_back_if_gone(self._store.tournament_logs, setup.portal_id, aggregate.id)


def _take_back_if_gone(logs: RedisEventStore[Any, Any], portal_id: str, id: str) -> None:
    """A slow process can owe a webhook just after its log was archived and its progress forgotten.

    Each side checks for the other after writing, so one of them takes the debt back.
    """
    if logs.tombstones.traces([id])[0].fate:
        logs.loose_ends.forget_webhooks(portal_id, [id])
