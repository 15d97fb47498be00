"""The subscribers that note what a portal is owed. What was delivered is in no log."""

from service import game, tournament
from service.game.table import Table
from service.store import Store
from service.store.people.portals import PUBLIC_PORTAL
from service.times import Millis
from service.tournament.aggregate import TournamentAggregate

#: Webhook progress is kept by log id. This prefix tells a tournament's from a game's.
TOURNAMENT_PREFIX = "tournament_"
#: That progress is a version. A tournament has one webhook, so it only ever goes from 0 to this.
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
        # A slow process can get here just after the game was archived and its progress forgotten.
        # Each side checks for the other after writing, so one of them takes the debt back.
        if is_owed and table.game.result and store.tombstones.traces([table.id])[0].fate:
            store.loose_ends.forget_webhooks(portal_id, [table.id])


class OwedTournamentWebhook(_Owing):
    def wants(self, aggregate: TournamentAggregate, event: tournament.Event) -> bool:
        is_a_portals = aggregate.tournament.setup.organiser_id is None
        return isinstance(event, tournament.events.Ended) and is_a_portals

    def apply(self, aggregate: TournamentAggregate) -> None:
        setup, subject = aggregate.tournament.setup, TOURNAMENT_PREFIX + aggregate.id
        if aggregate.tournament.result and not setup.organiser_id:
            self._owe(setup.portal_id, subject, TOURNAMENT_VERSION, aggregate.at)
