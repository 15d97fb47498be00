"""The results and ledgers that schema 1 kept in the archive, for the upgrade to read."""

from collections.abc import Iterator, Sequence

import sqlalchemy as sql

from service.archive.database import Database
from service.archive.paging import pages
from service.archive.schema import Hex, games
from service.audit.ledger import LedgerEntry
from service.store.people.portals import PUBLIC_PORTAL

ledger = sql.Table(
    "ledger",
    sql.MetaData(),
    sql.Column("portal_id", Hex, primary_key=True),
    sql.Column("sequence", sql.BigInteger, primary_key=True),
    sql.Column("recorded_at", sql.BigInteger),
    *(sql.Column(name, Hex) for name in ("game_id", "game_hash", "hash")),
    sql.Column("cause", sql.Text),
)


def ledger_entries(database: Database, portal_id: str) -> Iterator[LedgerEntry]:
    with database.reading() as connection:
        if portal_id == PUBLIC_PORTAL or not sql.inspect(connection).has_table(ledger.name):
            return
    own = sql.select(*ledger.c[LedgerEntry.__struct_fields__]).where(
        ledger.c.portal_id == portal_id
    )
    for rows in pages(database, own, [ledger.c.sequence], 500):
        yield from (LedgerEntry(*row) for row in rows)


def archived_games(database: Database, portal_id: str) -> Iterator[tuple[str, str]]:
    """Ids and last hashes, oldest first."""
    order = games.c.ended_at, games.c.id
    own = games.c.portal_id == portal_id, games.c.ended_at.is_not(None)
    for rows in pages(database, sql.select(*order, games.c.last_hash).where(*own), order, 500):
        yield from ((row.id, row.last_hash) for row in rows)


def cursors(database: Database, game_ids: Sequence[str]) -> dict[str, int]:
    query = sql.select(games.c.id, games.c.result_position).where(games.c.id.in_(game_ids))
    with database.reading() as connection:
        return {id: cursor for id, cursor in connection.execute(query).all() if cursor}


def remove(database: Database) -> None:
    with database.writing() as connection:
        connection.exec_driver_sql("DROP INDEX IF EXISTS games_by_result")
        for table in ("listings", "tallies", "totals", "ledger"):
            connection.exec_driver_sql(f"DROP TABLE IF EXISTS {table}")
