"""Games as they stood at earlier versions, which is what their webhooks describe."""

from service.application.games.tables import Tables
from service.cache import Cache
from service.game.table import Table

_CACHE_SIZE = 1000


class History:
    """Goes on from a game's last webhook. Starting afresh for each would make a long game's
    webhooks cost the square of its length."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._last_told: Cache[str, Table] = Cache(_CACHE_SIZE)

    def at(self, table: Table, version: int) -> Table:
        if version == table.version:
            return table
        earlier = self._last_told.get(table.id)
        found = earlier and earlier.version <= version and self._tables.catch_up(earlier, version)
        then = found or self._tables.load_at(table.id, version)
        self._last_told.put(table.id, then, then.weight)
        return then
