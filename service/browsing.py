"""Pages of games. The listings say where to look; each game's own log has the last word."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from service.access import Caller
from service.errors import NoSuchGame
from service.game import LEVELS, Status
from service.store import Store
from service.store.listings import STATUSES, Shelf
from service.tables import Table, Tables


class Browser:
    def __init__(self, store: Store, tables: Tables) -> None:
        self._store = store
        self._tables = tables

    def page(
        self,
        caller: Caller,
        *,
        status: Status | None = None,
        level: int | None = None,
        player_id: str | None = None,
        cursor: str | None = None,
        limit: int,
    ) -> tuple[list[Table], str | None]:
        """The newest games after the cursor, and the cursor for the next page if there is one."""
        statuses = [status] if status else STATUSES
        levels = [level] if level else list(LEVELS)
        shelves = self._shelves(caller, player_id)
        found = self._store.listings.newest(shelves, statuses, levels, cursor, limit + 1)
        tables = []
        for listed in found[:limit]:
            with suppress(NoSuchGame):
                table = self._tables.load(listed.game_id)
                self._store.listings.clear_if_outdated(listed, table.game.status)
                if caller.may_see(table) and _matches(table, statuses, player_id):
                    tables.append(table)
        return tables, found[limit - 1].position if len(found) > limit else None

    def live_games_of(self, player_id: str) -> Iterator[str]:
        shelves, before = [Shelf(player_id, "all")], None
        while found := self._store.listings.newest(shelves, STATUSES[:2], [*LEVELS], before, 100):
            yield from (listed.game_id for listed in found)
            before = found[-1].position

    def _shelves(self, caller: Caller, player_id: str | None) -> list[Shelf]:
        own = Shelf(caller.id, "all")
        if player_id is None:
            return [own] if caller.is_portal else [own, Shelf(caller.portal_id, "public")]
        if player_id == caller.id:
            return [own]
        player = self._store.players.get(player_id)
        if not player or player.portal_id != caller.portal_id:
            return []
        return [Shelf(player_id, "all")] if caller.is_portal else [own, Shelf(player_id, "public")]


def _matches(table: Table, statuses: Sequence[Status], player_id: str | None) -> bool:
    seated = player_id is None or table.game.seat_of(player_id) is not None
    return seated and table.game.status in statuses
