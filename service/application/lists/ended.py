"""The ended games on each shelf. A game keeps the position that it had while it was live."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import product, starmap
from typing import Any

import sqlalchemy as sql

from service import ids
from service.application.lists.shelves import Shelf, shelves_of
from service.application.services import Services
from service.archive.schema import Hex
from service.projections.projection import EndedGame, Projection, Row
from service.store.lobby.lists import position_of

ended_games = sql.Table(
    "lists_ended",
    sql.MetaData(),
    sql.Column("shelf", Hex, primary_key=True),
    sql.Column("level", sql.SmallInteger, primary_key=True),
    sql.Column("position", Hex, primary_key=True),
    sql.Column("game_id", Hex, nullable=False, index=True),
    sqlite_with_rowid=False,
)


def _rows_of(ended: EndedGame) -> Iterator[Row]:
    game = ended.table.game
    row = {"level": game.level.number, "position": position_of(game.created_at, game.id)}
    for shelf in {name_of(each, game.options.visibility) for each in shelves_of(ended.table)}:
        yield {"shelf": shelf, "game_id": game.id, **row}


LISTS = Projection("lists", 2, [ended_games], _rows_of)


def newest(
    rami: Services,
    shelves: Iterable[Shelf],
    visibilities: Iterable[str],
    levels: Iterable[int],
    before: str | None,
    limit: int,
) -> list[str]:
    """The positions of at least the newest `limit` games before the one given, in no order."""
    values: dict[str, object] = {"before": before or "ff" * 17, "limit": limit}
    if not (lists := list(product(starmap(name_of, product(shelves, visibilities)), levels))):
        return []
    for number, (shelf, level) in enumerate(lists):
        values |= {f"shelf_{number}": shelf, f"level_{number}": level}
    with rami.read_side.reading(LISTS) as connection:
        return [*connection.scalars(_newest_of(len(lists)), values).all()]


@cache
def _newest_of(lists: int) -> sql.CompoundSelect[Any]:
    """Each list has a limit of its own, so that no query reads more than a page of any."""
    each = (
        sql.select(ended_games.c.position)
        .where(
            ended_games.c.shelf == sql.bindparam(f"shelf_{number}"),
            ended_games.c.level == sql.bindparam(f"level_{number}"),
            ended_games.c.position < sql.bindparam("before"),
        )
        .order_by(ended_games.c.position.desc())
        .limit(sql.bindparam("limit"))
        .subquery()
        for number in range(lists)
    )
    return sql.union_all(*map(sql.select, each))


def name_of(shelf: Shelf, visibility: str) -> str:
    """A short digest will do, since the reader checks each game against its log."""
    return ids.digest(" ".join([*shelf, visibility]))[:20]
