"""The archived part of each list of games. A game keeps the position it had in Redis."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import product
from typing import Any

from sqlalchemy import CompoundSelect, Connection, bindparam, delete, insert, select, union_all

from service import ids
from service.archive.database import Database
from service.archive.filing import Filing
from service.archive.paging import pages
from service.archive.schema import listings
from service.store.lobby.listings import Listed, Shelf, position_of

_AFTER_EVERY_POSITION = "ff" * 17
_REMOVE = delete(listings).where(*(column == bindparam(column.name) for column in listings.c))


class ArchivedListings:
    def __init__(self, database: Database) -> None:
        self._database = database

    def newest(
        self, shelves: Iterable[Shelf], levels: Sequence[int], before: str | None, limit: int
    ) -> list[Listed]:
        """At least the newest `limit` games before a position, in no order."""
        values: dict[str, object] = {"before": before or _AFTER_EVERY_POSITION, "limit": limit}
        lists = list(product(map(_name, shelves), levels))
        for number, (shelf, level) in enumerate(lists):
            values |= {f"shelf_{number}": shelf, f"level_{number}": level}
        if not lists:
            return []
        with self._database.reading() as connection:
            positions = connection.scalars(_newest_of(len(lists)), values).all()
        return [Listed(position, "ended", key="") for position in positions]

    def sweep(self, filing_of: Callable[[str], Filing | None]) -> None:
        """Remove every row but those that `add` would write for its game."""
        for page in pages(self._database, select(listings), list(listings.c)):
            wrong = []
            for row in page:
                filing = filing_of(row.position[-ids.ID_LENGTH :])
                if filing is None or row._asdict() not in _rows([filing]):
                    wrong.append(row._asdict())
            if wrong:
                with self._database.writing() as connection:
                    connection.execute(_REMOVE, wrong)


def add(connection: Connection, filings: Sequence[Filing]) -> None:
    if rows := _rows(filings):
        connection.execute(insert(listings), rows)


def remove(connection: Connection, filings: Sequence[Filing]) -> None:
    if rows := _rows(filings):
        connection.execute(_REMOVE, rows)


@cache
def _newest_of(lists: int) -> CompoundSelect[Any]:
    """Each list has a limit of its own, so that no query reads more than a page of any."""
    each = (
        select(listings.c.position)
        .where(
            listings.c.shelf == bindparam(f"shelf_{number}"),
            listings.c.level == bindparam(f"level_{number}"),
            listings.c.position < bindparam("before"),
        )
        .order_by(listings.c.position.desc())
        .limit(bindparam("limit"))
        .subquery()
        for number in range(lists)
    )
    return union_all(*map(select, each))


def _rows(filings: Sequence[Filing]) -> list[dict[str, object]]:
    return [
        {"shelf": name, "level": table.game.level.number, "position": position_of(table.game)}
        for table, shelves, _ in filings
        for name in set(map(_name, shelves))
    ]


def _name(shelf: Shelf) -> str:
    """A short digest will do, since the reader checks each game against its log."""
    return ids.digest(" ".join(shelf))[:20]
