"""The archive's tables as JSON, which is the same from SQLite and from PostgreSQL."""

import base64
import hashlib
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
from more_itertools import chunked
from sqlalchemy import (
    Connection,
    LargeBinary,
    Table,
    delete,
    insert,
    inspect,
    literal,
    select,
    tuple_,
)

from service.archive import schema_1
from service.archive.database import Database
from service.archive.schema import (
    SCHEMA_VERSION,
    about,
    actions,
    checkpoints,
    feed,
    games,
    tournaments,
)
from service.backup.errors import BackupError
from service.backup.folder import Backup
from service.eventsourcing.chain import canonical
from service.runtime.progress import progress

Row = dict[str, Any]

_PAGE = 500
#: What cannot be made again. The last is only in an archive that has yet to be upgraded.
_CONTENTS = games, tournaments, feed, actions, schema_1.ledger


def present(connection: Connection, tables: Iterable[Table]) -> list[Table]:
    return [table for table in tables if inspect(connection).has_table(table.name)]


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
        return any(
            connection.execute(select(t).limit(1)).first() for t in present(connection, _CONTENTS)
        )


def load(backup: Backup, archive: Database) -> None:
    """Fill an empty archive, and read it back. Its last write gives it the backup's id."""
    archive.migrate()  # An empty one may have been made by an older release.
    for table in _CONTENTS:
        if not (total := backup.count(file_of(table))):
            continue
        with archive.writing() as connection:
            table.create(connection, checkfirst=True)
        rows = progress(saved_rows(backup, table), f"Restoring {table.name}", total)
        for batch in chunked(rows, _PAGE):
            with archive.writing() as connection:
                connection.execute(insert(table), batch)
        with archive.reading() as connection:
            written = progress(rows_of(connection, table), f"Verifying {table.name}", total)
            if _sum(written) != _sum(saved_rows(backup, table)):
                raise BackupError(f"The archive's table {table.name} differs from the backup.")
    (identity,) = saved_rows(backup, about)
    with archive.writing() as connection:
        connection.execute(delete(about))
        connection.execute(insert(about).values(id=identity["id"], schema_version=SCHEMA_VERSION))


def clear(archive: Database) -> None:
    with archive.writing() as connection:
        for table in present(connection, [*_CONTENTS, checkpoints]):
            connection.execute(delete(table))


def saved_rows(backup: Backup, table: Table) -> Iterator[Row]:
    binary = [column.name for column in table.columns if isinstance(column.type, LargeBinary)]
    for line in backup.lines(file_of(table)):
        row: Row = msgspec.json.decode(line)
        yield row | {name: base64.b64decode(row[name]) for name in binary if row[name] is not None}


def _sum(rows: Iterable[Row]) -> int:
    """The same in any order, since the two databases sort text differently."""
    return sum(int.from_bytes(hashlib.sha256(canonical(row)).digest()) for row in rows)
