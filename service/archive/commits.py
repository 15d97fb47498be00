"""Telling an archive that has gone back in time, as after a restore or a failover.

Each durable transaction stamps a row, and the store then notes the stamp. An archive whose stamp
is behind the store's lacks something that may since have left Redis.
"""

import time
from collections.abc import Mapping

from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    MetaData,
    Table,
    Text,
    insert,
    inspect,
    select,
    update,
)
from sqlalchemy.exc import DBAPIError

from service.archive.errors import OlderArchive
from service.times import SECOND, Millis

#: A row for each lock, since only its writers commit in the order of their stamps. A backup has
#: neither these rows nor the store's notes of them, so what is restored starts in step.
commits = Table(
    "commits",
    MetaData(),
    Column("lock", Text, primary_key=True),
    Column("at", BigInteger, nullable=False),
)
_ALL = select(commits)


def stamp(connection: Connection, lock: str) -> Millis:
    """The time, so that the operator can be told what is missing. It rises even if clocks fall."""
    commits.create(connection, checkfirst=True)
    last = _stamps(connection).get(lock)
    at = max(int(time.time() * SECOND), (last or 0) + 1)
    write = insert(commits) if last is None else update(commits).where(commits.c.lock == lock)
    connection.execute(write.values(lock=lock, at=at))
    return at


def _stamps(connection: Connection) -> dict[str, Millis]:
    return {row.lock: row.at for row in connection.execute(_ALL).all()}


def require(connection: Connection, noted: Mapping[str, Millis]) -> None:
    """Raises `OlderArchive` unless it has every commit that the store has noted."""
    if not noted:
        return
    try:
        held = _stamps(connection)
    except DBAPIError:
        connection.rollback()
        if inspect(connection).has_table(commits.name):
            raise
        held = {}  # A copy from before Rami stamped its commits.
    if any(held.get(lock, 0) < at for lock, at in noted.items()):
        raise OlderArchive(max(held.values(), default=None), max(noted.values()))
