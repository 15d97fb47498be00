"""The archive's tables as JSON, which is the same from SQLite and from PostgreSQL."""

import base64
import hashlib
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
from sqlalchemy import Connection, LargeBinary, Table, delete, insert, literal, select, tuple_

from service.archive.database import Database
from service.archive.packing import unpack
from service.archive.schema import SCHEMA_VERSION, about, games, metadata
from service.backup.errors import BackupError
from service.backup.folder import Backup
from service.backup.pacing import ShowProgress, batches, counted
from service.eventsourcing.chain import canonical
from service.eventsourcing.errors import UnreadableLog

Row = dict[str, Any]

_PAGE = 500


def contents() -> list[Table]:
    """Every table but the one that names the archive."""
    return [table for table in metadata.sorted_tables if table is not about]


def file_of(table: Table) -> str:
    return f"archive-{table.name}.jsonl.gz"


def rows_of(connection: Connection, table: Table) -> Iterator[Row]:
    key = list(table.primary_key)
    first = query = select(table).order_by(*key).limit(_PAGE)
    while page := connection.execute(query).mappings().all():
        yield from ({str(name): value for name, value in row.items()} for row in page)
        last = (literal(page[-1][column.name], column.type) for column in key)
        query = first.where(tuple_(*key) > tuple_(*last))


def holds_rows(archive: Database) -> bool:
    with archive.reading() as connection:
        return any(connection.execute(select(t).limit(1)).first() for t in contents())


def load(backup: Backup, archive: Database, show: ShowProgress) -> None:
    """Fill an empty archive, and read it back. Its last write gives it the backup's id."""
    for table in contents():
        total = backup.count(file_of(table))
        rows = counted(saved_rows(backup, table), show, f"Restoring {table.name}", total)
        for batch in batches(rows, _PAGE):
            with archive.writing() as connection:
                connection.execute(insert(table), batch)
        with archive.reading() as connection:
            written = counted(rows_of(connection, table), show, f"Verifying {table.name}", total)
            if _sum(written) != _sum(saved_rows(backup, table)):
                raise BackupError(f"The archive's table {table.name} differs from the backup.")
    (identity,) = saved_rows(backup, about)
    with archive.writing() as connection:
        connection.execute(delete(about))
        connection.execute(insert(about).values(id=identity["id"], schema_version=SCHEMA_VERSION))


def damaged_logs(backup: Backup, show: ShowProgress) -> Iterator[str]:
    """A sentence for each archived log whose chain is broken."""
    total = backup.count(file_of(games))
    for row in counted(saved_rows(backup, games), show, "Verifying archived logs", total):
        try:
            if row["log"] is not None:
                unpack(row["id"], row["log"], row["last_hash"])
        except UnreadableLog:
            yield f"Game {row['id']} does not verify. Its archived log is damaged."


def clear(archive: Database) -> None:
    with archive.writing() as connection:
        for table in contents():
            connection.execute(delete(table))


def saved_rows(backup: Backup, table: Table) -> Iterator[Row]:
    binary = [column.name for column in table.columns if isinstance(column.type, LargeBinary)]
    for line in backup.lines(file_of(table)):
        row: Row = msgspec.json.decode(line)
        yield row | {name: base64.b64decode(row[name]) for name in binary if row[name] is not None}


def _sum(rows: Iterable[Row]) -> int:
    """The same in any order, since the two databases sort text differently."""
    return sum(int.from_bytes(hashlib.sha256(canonical(row)).digest()) for row in rows)
