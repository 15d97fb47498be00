"""The archive's tables. They are the same in SQLite and in PostgreSQL."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Column,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    SmallInteger,
    Table,
    Text,
    TypeDecorator,
)

#: Raise it with any change below. A release refuses an archive that a newer one has marked.
SCHEMA_VERSION = 1


class Hex(TypeDecorator[str]):
    """Hex digits in Python and bytes in the database, where they take half the room."""

    impl = LargeBinary
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Any) -> bytes | None:
        return None if value is None else bytes.fromhex(value)

    def process_result_value(self, value: bytes | None, dialect: Any) -> str | None:
        return None if value is None else value.hex()


metadata = MetaData()

#: One row. The store holds the same id, which shows that the two belong together.
about = Table(
    "about",
    metadata,
    Column("id", Text, primary_key=True),
    Column("schema_version", Integer, nullable=False),
)

#: A deleted game keeps its row, with nothing but the id, so that the id is never used again.
games = Table(
    "games",
    metadata,
    Column("ended_at", BigInteger),
    # Its place in its portal's results feed. Guests have no feed.
    Column("result_position", BigInteger),
    Column("id", Hex, primary_key=True),
    Column("portal_id", Text),
    Column("last_hash", Hex),
    Column("log", LargeBinary),
)


def _index_by_portal(name: str, column: Column[Any]) -> None:
    present = column.is_not(None)
    Index(name, games.c.portal_id, column, sqlite_where=present, postgresql_where=present)


_index_by_portal("games_by_end", games.c.ended_at)
_index_by_portal("games_by_result", games.c.result_position)

#: The lists behind `GET /v1/games`. See `store.listings` for shelves and positions.
listings = Table(
    "listings",
    metadata,
    Column("shelf", Hex, primary_key=True),
    Column("level", SmallInteger, primary_key=True),
    Column("position", Hex, primary_key=True),
    sqlite_with_rowid=False,
)

#: What each game adds to a player's statistics.
tallies = Table(
    "tallies",
    metadata,
    Column("player_id", Hex, primary_key=True),
    Column("game_id", Hex, primary_key=True),
    Column("against", Text, nullable=False),
    Column("level", SmallInteger, nullable=False),
    Column("wins", SmallInteger, nullable=False),
    Column("rounds", Integer, nullable=False),
    Column("rounds_won", Integer, nullable=False),
    sqlite_with_rowid=False,
)

#: The sums of `tallies`, so that reading them costs the same however much a player has played.
totals = Table(
    "totals",
    metadata,
    Column("player_id", Hex, primary_key=True),
    Column("level", SmallInteger, primary_key=True),
    Column("against", Text, primary_key=True),
    Column("games", Integer, nullable=False),
    Column("wins", Integer, nullable=False),
    Column("rounds", Integer, nullable=False),
    Column("rounds_won", Integer, nullable=False),
    sqlite_with_rowid=False,
)
