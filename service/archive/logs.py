"""The archived logs of one kind: games, or tournaments."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from sqlalchemy import Connection, Table, bindparam, insert, select, update

from service.archive.database import Database
from service.archive.packing import Log, Packing
from service.archive.paging import pages
from service.cache import Cache
from service.eventsourcing.errors import UnreadableLog
from service.store.logs.kinds import AnyLog, portal_of
from service.store.logs.tombstones import Fate
from service.times import Millis

_CACHED_EVENTS = 20_000


class ArchivedLogs:
    def __init__(self, database: Database, table: Table, packing: Packing[Any, Any]) -> None:
        self._database, self._table, self.packing = database, table, packing
        #: By the stored row, so that neither a deletion nor a repair goes unseen.
        self._unpacked: Cache[tuple[str, str, bytes], Log[Any, Any]] = Cache(_CACHED_EVENTS)
        self._log_query = select(*table.c["portal_id", "last_hash", "log"]).where(
            table.c.id == bindparam("id")
        )
        self._fates_query = select(table.c.id, table.c.log.is_not(None)).where(
            table.c.id.in_(bindparam("ids", expanding=True))
        )

    def log_of(self, id: str) -> Log[Any, Any] | None:
        with self._database.reading() as connection:
            row = connection.execute(self._log_query, {"id": id}).first()
        if row is None or row.log is None:
            return None
        stored = id, row.last_hash, row.log
        if (log := self._unpacked.get(stored)) is None:
            try:
                log = self.packing.unpack(id, row.log, row.last_hash)
            except UnreadableLog as error:
                error.owner = row.portal_id
                raise
            self._unpacked.put(stored, log, weight=len(log[1]))
        return log

    def fates(self, ids: Sequence[str]) -> dict[str, Fate]:
        """Of those that the archive holds or has deleted."""
        with self._database.reading() as connection:
            return self._fates(connection, ids)

    def confirmed_fates(self, ids: Sequence[str]) -> dict[str, Fate]:
        """For dropping other copies. A mere read also sees commits that no standby has yet."""
        if not self.fates(ids):
            return {}
        with self._database.writing() as connection:
            return self._fates(connection, ids)

    def ids(self) -> Iterator[list[str]]:
        """A page at a time."""
        columns = self._table.c
        query = select(columns.id).where(columns.log.is_not(None))
        return ([row.id for row in rows] for rows in pages(self._database, query, [columns.id]))

    def ended_by(self, portal_id: str, time: Millis) -> Iterator[list[str]]:
        """A portal's, oldest first, a page at a time."""
        columns = self._table.c
        order = columns.ended_at, columns.id
        query = select(*order).where(columns.portal_id == portal_id, columns.ended_at <= time)
        return ([row.id for row in rows] for rows in pages(self._database, query, order))

    def add(self, batch: Sequence[tuple[AnyLog, bytes]]) -> dict[str, Fate]:
        """Each with its packed entries. What the archive has stands. Returns what is now true."""
        ids = [log.id for log, _ in batch]
        with self._database.writing() as connection:
            known = self._fates(connection, ids)
            if new := [_row(log, packed) for log, packed in batch if log.id not in known]:
                connection.execute(insert(self._table), new)
        return {id: known.get(id, "archived") for id in ids}

    def delete(self, ids: Sequence[str]) -> None:
        """A log that was never here gets its empty row too, so that it cannot arrive."""
        table = self._table
        emptied = {column: None for column in table.c if not column.primary_key}
        with self._database.writing() as connection:
            connection.execute(update(table).where(table.c.id.in_(ids)).values(emptied))
            if new := set(ids).difference(self._fates(connection, ids)):
                connection.execute(insert(table), [{"id": id} for id in new])

    def _fates(self, connection: Connection, ids: Iterable[str]) -> dict[str, Fate]:
        rows = connection.execute(self._fates_query, {"ids": list(ids)}).all()
        return {id: "archived" if is_held else "deleted" for id, is_held in rows}


def _row(log: AnyLog, packed: bytes) -> dict[str, object]:
    return {
        "id": log.id,
        "portal_id": portal_of(log),
        "ended_at": log.at,
        "last_hash": log.hash,
        "log": packed,
    }
