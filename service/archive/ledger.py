"""The older part of each portal's ledger: an unbroken run from its first entry."""

from collections.abc import Collection, Sequence

from msgspec.structs import asdict
from sqlalchemy import BigInteger, Column, Connection, Index, Table, Text, insert, select

from service.archive.database import Database
from service.archive.schema import Hex, metadata
from service.audit.ledger import LedgerEntry
from service.store.ledger import Subject

ledger = Table(
    "ledger",
    metadata,
    Column("portal_id", Hex, primary_key=True),
    Column("sequence", BigInteger, primary_key=True),
    Column("recorded_at", BigInteger, nullable=False),
    Column("game_id", Hex, nullable=False),
    Column("game_hash", Hex, nullable=False),
    Column("cause", Text),
    Column("hash", Hex, nullable=False),
    Index("ledger_by_game", "game_id"),
    sqlite_with_rowid=False,
)

_ENTRIES = select(*(ledger.c[name] for name in LedgerEntry.__struct_fields__))


class ArchivedLedgers:
    def __init__(self, database: Database) -> None:
        self._database = database

    def last(self, portal_id: str) -> LedgerEntry | None:
        with self._database.reading() as connection:
            return _last(connection, portal_id)

    def entries(self, portal_id: str, after: int, limit: int) -> list[LedgerEntry]:
        query = _ENTRIES.where(ledger.c.portal_id == portal_id, ledger.c.sequence > after)
        with self._database.reading() as connection:
            rows = connection.execute(query.order_by(ledger.c.sequence).limit(limit))
            return [LedgerEntry(*row) for row in rows]

    def sequences(self, game_ids: Collection[str]) -> dict[Subject, int]:
        """Game ids are unique across portals."""
        with self._database.reading() as connection:
            rows = connection.execute(_ENTRIES.where(ledger.c.game_id.in_(game_ids)))
            return {Subject(row.game_id, row.cause is not None): row.sequence for row in rows}

    def extend(self, portal_id: str, entries: Sequence[LedgerEntry]) -> bool:
        """False, with nothing written, unless the entries follow the last one here."""
        with self._database.writing() as connection:
            last, first = _last(connection, portal_id), entries[0]
            follows = first.hash == first.hash_after(last.hash) if last else first.sequence == 1
            if follows:
                rows = [{"portal_id": portal_id, **asdict(entry)} for entry in entries]
                connection.execute(insert(ledger), rows)
            return follows


def _last(connection: Connection, portal_id: str) -> LedgerEntry | None:
    query = _ENTRIES.where(ledger.c.portal_id == portal_id).order_by(ledger.c.sequence.desc())
    row = connection.execute(query.limit(1)).first()
    return LedgerEntry(*row) if row else None
