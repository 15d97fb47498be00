"""The archived logs."""

from collections.abc import Iterable, Iterator, Sequence

from sqlalchemy import Connection, bindparam, insert, select, update

from service.archive.database import Database
from service.archive.packing import Log, unpack
from service.archive.paging import pages
from service.archive.schema import games
from service.cache import Cache
from service.eventsourcing.errors import UnreadableLog
from service.game.table import Table
from service.store.logs.tombstones import Fate
from service.times import Millis

_CACHED_EVENTS = 20_000

_LOG = select(games.c.portal_id, games.c.last_hash, games.c.log).where(
    games.c.id == bindparam("id")
)
_FATES = select(games.c.id, games.c.log.is_not(None)).where(
    games.c.id.in_(bindparam("ids", expanding=True))
)


class ArchivedGames:
    def __init__(self, database: Database) -> None:
        self._database = database
        #: By the stored row, so that neither a deletion nor a repair goes unseen.
        self._unpacked: Cache[tuple[str, str, bytes], Log] = Cache(_CACHED_EVENTS)

    def log_of(self, game_id: str) -> Log | None:
        with self._database.reading() as connection:
            row = connection.execute(_LOG, {"id": game_id}).first()
        if row is None or row.log is None:
            return None
        stored = game_id, row.last_hash, row.log
        if (log := self._unpacked.get(stored)) is None:
            try:
                log = unpack(game_id, row.log, row.last_hash)
            except UnreadableLog as error:
                error.owner = row.portal_id
                raise
            self._unpacked.put(stored, log, weight=len(log[1]))
        return log

    def fates(self, game_ids: Sequence[str]) -> dict[str, Fate]:
        """Of those that the archive holds or has deleted."""
        with self._database.reading() as connection:
            return _fates(connection, game_ids)

    def confirmed_fates(self, game_ids: Sequence[str]) -> dict[str, Fate]:
        """For dropping other copies. A mere read also sees commits that no standby has yet."""
        if not self.fates(game_ids):
            return {}
        with self._database.writing() as connection:
            return _fates(connection, game_ids)

    def ids(self) -> Iterator[list[str]]:
        """A page at a time."""
        query = select(games.c.id).where(games.c.log.is_not(None))
        return ([row.id for row in rows] for rows in pages(self._database, query, [games.c.id]))

    def ended_by(self, portal_id: str, time: Millis) -> Iterator[list[str]]:
        """A portal's games, oldest first, a page at a time."""
        order = games.c.ended_at, games.c.id
        query = select(*order).where(games.c.portal_id == portal_id, games.c.ended_at <= time)
        return ([row.id for row in rows] for rows in pages(self._database, query, order))

    def add(self, batch: Sequence[tuple[Table, bytes]]) -> dict[str, Fate]:
        """Each with its packed log. What the archive has stands. Returns what is now true."""
        game_ids = [table.id for table, _ in batch]
        with self._database.writing() as connection:
            known = _fates(connection, game_ids)
            if new := [_row(table, log) for table, log in batch if table.id not in known]:
                connection.execute(insert(games), new)
        return {game_id: known.get(game_id, "archived") for game_id in game_ids}

    def delete(self, game_ids: Sequence[str]) -> None:
        """A game that was never here gets its empty row too, so that it cannot arrive."""
        emptied = {column: None for column in games.c if not column.primary_key}
        with self._database.writing() as connection:
            connection.execute(update(games).where(games.c.id.in_(game_ids)).values(emptied))
            if new := set(game_ids).difference(_fates(connection, game_ids)):
                connection.execute(insert(games), [{"id": game_id} for game_id in new])


def _fates(connection: Connection, game_ids: Iterable[str]) -> dict[str, Fate]:
    rows = connection.execute(_FATES, {"ids": list(game_ids)}).all()
    return {game_id: "archived" if is_held else "deleted" for game_id, is_held in rows}


def _row(table: Table, log: bytes) -> dict[str, object]:
    return {
        "id": table.id,
        "portal_id": table.header.portal_id,
        "ended_at": table.at,
        "last_hash": table.hash,
        "log": log,
    }
