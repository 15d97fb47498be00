"""The archive's tables. They are the same in SQLite and in PostgreSQL."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Column,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    TypeDecorator,
)

#: Raise it with any change below. A release refuses an archive that a newer one has marked.
SCHEMA_VERSION = 2


class Hex(TypeDecorator[str]):
    """Hex digits in Python and bytes in the database, where they take half the room."""

    impl = LargeBinary
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Any) -> bytes | None:
        return None if value is None else bytes.fromhex(value)

    def process_result_value(self, value: bytes | None, dialect: Any) -> str | None:
        return None if value is None else value.hex()


def _position() -> Column[int]:
    row_id = BigInteger().with_variant(Integer, "sqlite")
    return Column("position", row_id, primary_key=True, autoincrement=False)


metadata = MetaData()

#: One row. The store holds the same id, which shows that the two belong together.
about = Table(
    "about",
    metadata,
    Column("id", Text, primary_key=True),
    Column("schema_version", Integer, nullable=False),
)


def _logs(name: str, *others: Column[Any]) -> Table:
    """A deleted log keeps its row, with nothing but the id, so that the id is never used again."""
    table = Table(
        name,
        metadata,
        Column("ended_at", BigInteger),
        *others,
        Column("id", Hex, primary_key=True),
        Column("portal_id", Text),
        Column("last_hash", Hex),
        Column("log", LargeBinary),
    )
    is_held = table.c.ended_at.is_not(None)
    order = table.c.portal_id, table.c.ended_at
    Index(f"{name}_by_end", *order, sqlite_where=is_held, postgresql_where=is_held)
    return table


#: Only schema 1 wrote `result_position`. The upgrade carries it into the feed, as `old_cursor`.
games = _logs("games", Column("result_position", BigInteger))
tournaments = _logs("tournaments")

#: Each `Fact`, at its position. Nothing ever leaves it, so any projection can be made again.
feed = Table(
    "feed",
    metadata,
    _position(),
    Column("at", BigInteger, nullable=False),
    Column("old_cursor", BigInteger),
    Column("kind", Text, nullable=False),
    Column("portal_id", Text, nullable=False),
    Column("subject", Hex, nullable=False, index=True),
    Column("hash", Hex, nullable=False),
    Column("cause", Text),
    Column("log_kind", Text, nullable=False, server_default="game"),
)

#: Each `Action`, at its position.
actions = Table(
    "actions",
    metadata,
    _position(),
    Column("portal_id", Hex, nullable=False),
    Column("action", Text, nullable=False),
    *(Column(f"{name}_id", Hex) for name in ("key", "actor", "player", "game", "tournament")),
    Index("actions_by_portal", "portal_id", "position"),
    Index("actions_by_player", "portal_id", "player_id", "position"),
)

#: How far each projection has read the feed. The projections make their own tables.
checkpoints = Table(
    "checkpoints",
    metadata,
    Column("name", Text, primary_key=True),
    Column("version", Integer),
    Column("position", BigInteger),
    # Only in a cache's row for `feed`: the last fact that it copied from Redis.
    Column("last_fact", LargeBinary),
)
