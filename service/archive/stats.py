"""Players' statistics, over the archived games."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from sqlalchemy import Connection, bindparam, delete, func, insert, select, text, union_all

from service.archive.database import Database
from service.archive.filing import Filing
from service.archive.paging import pages
from service.archive.schema import tallies, totals
from service.store.stats import COUNTS, Counted, Totals

_ROW = ("player_id", "level", "against")
_IS_THE_TALLY = [column == bindparam(column.name) for column in tallies.primary_key]

# Both databases spell this the same, though SQLAlchemy has a construct for each.
_ADD_TO_TOTALS = text(
    f"INSERT INTO totals ({', '.join(_ROW + COUNTS)}) VALUES (:{', :'.join(_ROW + COUNTS)})"
    f" ON CONFLICT ({', '.join(_ROW)}) DO UPDATE SET "
    + ", ".join(f"{name} = totals.{name} + excluded.{name}" for name in COUNTS)
).bindparams(bindparam("player_id", type_=totals.c.player_id.type))

_SUMS = func.count(), *(func.sum(tallies.c[name]) for name in COUNTS[1:])
_TOTALS_LESS_THOSE_MOVING = union_all(
    select(totals.c.level, totals.c.against, *(totals.c[name] for name in COUNTS)).where(
        totals.c.player_id == bindparam("player_id")
    ),
    select(tallies.c.level, tallies.c.against, *(-total for total in _SUMS))
    .where(
        tallies.c.player_id == bindparam("player_id"),
        tallies.c.game_id.in_(bindparam("moving", expanding=True)),
    )
    .group_by(tallies.c.level, tallies.c.against),
)


class ArchivedStats:
    def __init__(self, database: Database) -> None:
        self._database = database

    def beyond(self, player_id: str, in_redis: Counted) -> Totals:
        """The totals of the games that Redis has not counted."""
        values, found = {"player_id": player_id, "moving": [*in_redis.moving]}, Totals()
        with self._database.reading() as connection:
            rows = connection.execute(_TOTALS_LESS_THOSE_MOVING, values).all()
        for level, against, *counts in rows:
            for name, count in zip(COUNTS, counts, strict=True):
                found[level, against, name] += count
        return found

    def erase(self, player_ids: Sequence[str]) -> None:
        with self._database.writing() as connection:
            for table in (tallies, totals):
                connection.execute(delete(table).where(table.c.player_id.in_(player_ids)))

    def sweep(self, filing_of: Callable[[str], Filing | None]) -> None:
        """Remove every tally that its game does not bear out. `add_up_again` must follow."""
        for page in pages(self._database, select(tallies), list(tallies.primary_key)):
            wrong = []
            for row in page:
                filing = filing_of(row.game_id)
                if filing is None or row._asdict() not in _rows([filing]):
                    wrong.append({"player_id": row.player_id, "game_id": row.game_id})
            if wrong:
                with self._database.writing() as connection:
                    connection.execute(delete(tallies).where(*_IS_THE_TALLY), wrong)

    def add_up_again(self) -> None:
        row = [tallies.c[name] for name in _ROW]
        for table in (tallies, totals):  # The second pass finds totals that have no tallies.
            players = select(table.c.player_id).distinct()
            for page in pages(self._database, players, [table.c.player_id]):
                player_ids = [found.player_id for found in page]
                sums = select(*row, *_SUMS).where(row[0].in_(player_ids)).group_by(*row)
                with self._database.writing() as connection:
                    connection.execute(delete(totals).where(totals.c.player_id.in_(player_ids)))
                    connection.execute(insert(totals).from_select(_ROW + COUNTS, sums))


def add(connection: Connection, filings: Sequence[Filing]) -> None:
    if rows := _rows(filings):
        connection.execute(insert(tallies), rows)
        _add_to_totals(connection, rows, 1)


def remove(connection: Connection, filings: Sequence[Filing]) -> None:
    """It takes away what was stored, which is nothing for a player who has been erased."""
    if removed := _remove_tallies(connection, filings):
        _add_to_totals(connection, removed, -1)
        theirs = totals.c.player_id.in_({row["player_id"] for row in removed})
        connection.execute(delete(totals).where(theirs, totals.c.games == 0))


def replace_tallies(connection: Connection, filings: Sequence[Filing]) -> None:
    _remove_tallies(connection, filings)
    if rows := _rows(filings):
        connection.execute(insert(tallies), rows)


def _remove_tallies(connection: Connection, filings: Sequence[Filing]) -> list[dict[str, Any]]:
    statement = delete(tallies).where(*_IS_THE_TALLY).returning(tallies)
    return [
        row._asdict()
        for table, _, _ in filings
        for player_id in table.player_ids
        for row in connection.execute(statement, {"player_id": player_id, "game_id": table.id})
    ]


def _add_to_totals(connection: Connection, rows: Sequence[dict[str, Any]], sign: int) -> None:
    sums: dict[tuple[Any, ...], Counter[str]] = {}
    for row in rows:
        counts = {"games": sign} | {name: sign * row[name] for name in COUNTS[1:]}
        sums.setdefault(tuple(row[name] for name in _ROW), Counter()).update(counts)
    changes = [{**dict(zip(_ROW, key, strict=True)), **counts} for key, counts in sums.items()]
    connection.execute(_ADD_TO_TOTALS, changes)


def _rows(filings: Sequence[Filing]) -> list[dict[str, Any]]:
    return [
        {"player_id": player_id, "game_id": filing.table.id, **tally._asdict()}
        for filing in filings
        for player_id, tally in filing.tallies.items()
    ]
