"""The archived part of each portal's results feed. A game keeps the position it had in Redis."""

from sqlalchemy import bindparam, func, select

from service.archive.database import Database
from service.archive.schema import games

_POSITION = games.c.result_position
_IN_THE_FEED = games.c.portal_id == bindparam("portal_id"), _POSITION.is_not(None)
_LAST = select(func.max(_POSITION)).where(*_IN_THE_FEED)
_BETWEEN = (
    select(games.c.id, _POSITION)
    .where(*_IN_THE_FEED, _POSITION.between(bindparam("first"), bindparam("last")))
    .order_by(_POSITION)
    .limit(bindparam("limit"))
)


class ArchivedResults:
    def __init__(self, database: Database) -> None:
        self._database = database

    def between(self, portal_id: str, after: int, last: int, limit: int) -> list[tuple[str, int]]:
        """Game ids with their positions."""
        values = {"portal_id": portal_id, "first": after + 1, "last": last, "limit": limit}
        with self._database.reading() as connection:
            return [(id, position) for id, position in connection.execute(_BETWEEN, values).all()]

    def last_position(self, portal_id: str) -> int:
        with self._database.reading() as connection:
            return connection.scalar(_LAST, {"portal_id": portal_id}) or 0
