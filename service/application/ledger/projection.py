"""The ledgers. Their order and their dates are the feed's, so they can always be made again."""

from collections.abc import Sequence

import sqlalchemy as sql
from msgspec.structs import asdict, replace

from service.archive.schema import Hex
from service.audit.ledger import LedgerEntry, empty_hash
from service.projections.projection import Projection
from service.store.logs.feed import Noted
from service.store.people.portals import PUBLIC_PORTAL

entries = sql.Table(
    "ledger_entries",
    sql.MetaData(),
    sql.Column("portal_id", Hex, primary_key=True),
    sql.Column("sequence", sql.BigInteger, primary_key=True),
    sql.Column("recorded_at", sql.BigInteger, nullable=False),
    sql.Column("game_id", Hex, nullable=False, index=True),
    sql.Column("game_hash", Hex, nullable=False),
    sql.Column("cause", sql.Text),
    sql.Column("hash", Hex, nullable=False),
    sqlite_with_rowid=False,
)
ENTRIES = sql.select(*entries.c[LedgerEntry.__struct_fields__])


def last_entry(connection: sql.Connection, portal_id: str) -> LedgerEntry:
    """An empty ledger has one with the sequence 0, for the first to follow."""
    own = ENTRIES.where(entries.c.portal_id == portal_id).order_by(entries.c.sequence.desc())
    row = connection.execute(own.limit(1)).first()
    return LedgerEntry(*row) if row else LedgerEntry(0, 0, "", "", None, empty_hash(portal_id))


def _enter(connection: sql.Connection, found: Sequence[tuple[Noted, object]]) -> None:
    """A game has one entry for its end, and at most one for its deletion."""
    facts = [
        noted
        for noted, _ in found
        if noted.fact.kind in ("ended", "deleted") and noted.fact.portal_id != PUBLIC_PORTAL
    ]
    known = ENTRIES.where(entries.c.game_id.in_({fact.subject for _, fact in facts}))
    entered = {(row.game_id, row.cause is not None) for row in connection.execute(known).all()}
    lasts = {id: last_entry(connection, id) for id in {fact.portal_id for _, fact in facts}}
    rows = []
    for noted in facts:
        # A game that is deleted before its end was noted still gets both entries, in order.
        for cause in (None, (fact := noted.fact).cause):
            if (subject := (fact.subject, cause is not None)) not in entered:
                entered.add(subject)
                last = lasts[fact.portal_id]
                at = max(noted.at, last.recorded_at)
                entry = LedgerEntry(last.sequence + 1, at, fact.subject, fact.hash, cause)
                lasts[fact.portal_id] = entry = replace(entry, hash=entry.hash_after(last.hash))
                rows.append({"portal_id": fact.portal_id, **asdict(entry)})
    if rows:
        connection.execute(sql.insert(entries), rows)


LEDGER = Projection("ledger", 1, [entries], fold=_enter)
