"""What each game adds to its players' statistics, and the sums of that."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, get_args

import sqlalchemy as sql

from service.archive.schema import Hex
from service.game import Difficulty, Game
from service.projections.projection import EndedGame, Projection, Row

#: Whom a game can be against, in the order in which they are shown.
OPPONENTS: tuple[str, ...] = ("people", *get_args(Difficulty))
COUNTS = ("games", "wins", "rounds", "rounds_won")
_SUMMED_BY = ("player_id", "level", "against")


def _table(name: str, *key: sql.Column[Any]) -> sql.Table:
    return sql.Table(
        name,
        sql.MetaData(),
        sql.Column("player_id", Hex, primary_key=True),
        sql.Column("level", sql.SmallInteger, primary_key=True),
        sql.Column("against", sql.Text, primary_key=True),
        *key,
        *(sql.Column(count, sql.Integer, nullable=False) for count in COUNTS),
        sqlite_with_rowid=False,
    )


tallies = _table("stats_tallies", sql.Column("game_id", Hex, primary_key=True, index=True))
#: So that reading costs the same however much a player has played.
totals = _table("stats_totals")

# Both databases spell this the same, though SQLAlchemy has a construct for each.
_ADD_TO_TOTALS = sql.text(
    f"INSERT INTO stats_totals VALUES (:{', :'.join(_SUMMED_BY + COUNTS)})"
    f" ON CONFLICT ({', '.join(_SUMMED_BY)}) DO UPDATE SET "
    + ", ".join(f"{name} = stats_totals.{name} + excluded.{name}" for name in COUNTS)
).bindparams(sql.bindparam("player_id", type_=Hex))


def _rows_of(ended: EndedGame) -> Iterator[Row]:
    """A game counts from its first deal, so nobody can see a bad hand and resign for free."""
    game = ended.table.game
    if not game.result or not game.started_at or game.scripted:
        return
    for number, seat in enumerate(game.seats):
        if seat.player_id:
            counts = 1, int(number == game.result.winner), seat.rounds_played, seat.points
            key = seat.player_id, game.level.number, _against(game)
            yield {"game_id": game.id, **dict(zip(_SUMMED_BY + COUNTS, key + counts, strict=True))}


def _against(game: Game) -> str:
    """People if there were two or more, and otherwise the strongest bot."""
    if sum(seat.kind == "human" for seat in game.seats) > 1:
        return "people"
    return max((seat.difficulty for seat in game.seats if seat.difficulty), key=OPPONENTS.index)


def _add_up(connection: sql.Connection, rows: Sequence[Row], sign: int) -> None:
    sums = defaultdict[tuple[Any, ...], Counter[str]](Counter)
    for row in rows:
        sums[tuple(row[name] for name in _SUMMED_BY)].update({n: sign * row[n] for n in COUNTS})
    changes = [dict(zip(_SUMMED_BY, key, strict=True), **counts) for key, counts in sums.items()]
    connection.execute(_ADD_TO_TOTALS, changes)
    if sign < 0:
        theirs = totals.c.player_id.in_({row["player_id"] for row in rows})
        connection.execute(sql.delete(totals).where(theirs, totals.c.games == 0))


STATS = Projection("stats", 1, [tallies, totals], _rows_of, _add_up)
