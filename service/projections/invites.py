"""From an invite code to its table."""

from collections.abc import Callable

from service.game import Event
from service.game.table import Table
from service.store import Store
from service.store.lobby.invite_codes import LIFETIME


class Invites:
    name = "invites"

    def __init__(self, store: Store) -> None:
        self._store = store

    def wants(self, table: Table, event: Event) -> bool:
        return False  # A code is reserved before its log begins, so only a rebuild has work to do.

    def apply(self, table: Table) -> None:
        header, age = table.header, self._store.clock.now() - table.game.created_at
        if header.invite_code and age < LIFETIME:
            self._store.invite_codes.hold(header.portal_id, header.invite_code, table.id, age)

    def reset(self, find: Callable[[str], Table | None]) -> None:
        def code_of(game_id: str) -> tuple[str, str] | None:
            if (table := find(game_id)) and table.header.invite_code:
                return table.header.portal_id, table.header.invite_code
            return None

        self._store.invite_codes.sweep(code_of)
