"""Each portal's ended games. A cursor is a position in the feed, so it misses none."""

from collections.abc import Iterator

import sqlalchemy as sql

from service.archive.schema import Hex
from service.projections.projection import EndedGame, Projection, Row
from service.store.people.portals import PUBLIC_PORTAL

results = sql.Table(
    "results",
    sql.MetaData(),
    sql.Column("portal_id", Hex, primary_key=True),
    sql.Column("cursor", sql.BigInteger, primary_key=True),
    sql.Column("game_id", Hex, primary_key=True, index=True),
    sqlite_with_rowid=False,
)


def _rows_of(ended: EndedGame) -> Iterator[Row]:
    position, fact = ended.noted
    if fact.portal_id != PUBLIC_PORTAL:
        cursor = fact.old_cursor or position
        yield {"portal_id": fact.portal_id, "cursor": cursor, "game_id": fact.subject}


RESULTS = Projection("results", 1, [results], _rows_of)
