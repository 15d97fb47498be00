"""Noting each human's turn as it opens, for the portals that ask for `turn.waiting`."""

from service.game import Dealt, Discarded, Ended, Event, Forfeited
from service.game.table import Table
from service.store import Store
from service.store.people.portals import PUBLIC_PORTAL


class OwedReminders:
    def __init__(self, store: Store) -> None:
        self._portals, self._reminders = store.portals, store.deliveries.reminders

    def wants(self, table: Table, event: Event) -> bool:
        return isinstance(event, (Dealt, Discarded, Forfeited, Ended)) and self._concerns(table)

    def apply(self, table: Table) -> None:
        if not self._concerns(table):
            return
        if turn := table.game.turn:
            self._reminders.note(table.header.portal_id, table.id, turn.version, turn.opened_at)
        else:
            self._reminders.forget_game(table.header.portal_id, table.id)

    def _concerns(self, table: Table) -> bool:
        """The portal comes from the cache that authenticating the move has just filled."""
        if table.header.portal_id == PUBLIC_PORTAL:
            return False
        game, portal = table.game, self._portals.get(table.header.portal_id)
        if not (portal and portal.turn_reminder_seconds and portal.takes_webhooks):
            return False
        return game.seats[game.turn.seat].kind == "human" if game.turn else bool(game.result)
