"""Each player's rating. It depends on the order of the games, which is the feed's.

A deletion takes back no rating. An erased player's goes at the erasure's place in the feed and no
sooner, so that a replay gives their opponents the same ratings.
"""

from collections.abc import Iterator, Sequence

import sqlalchemy as sql

from service.application.leaderboard.rating import Rating, after_a_game, places_in
from service.archive.schema import Hex, feed
from service.projections.projection import EndedGame, Projection, Row
from service.store.logs.feed import Noted
from service.store.people.portals import PUBLIC_PORTAL

#: The `level` of the rating that counts the games of every level.
ALL_LEVELS = 0

ratings = sql.Table(
    "leaderboard_ratings",
    sql.MetaData(),
    sql.Column("player_id", Hex, primary_key=True),
    sql.Column("level", sql.SmallInteger, primary_key=True),
    sql.Column("portal_id", Hex, nullable=False),
    *(sql.Column(name, sql.Integer, nullable=False) for name in Rating._fields),
    sql.Index("leaderboard_by_rating", "portal_id", "level", "rating", "player_id"),
    sqlite_with_rowid=False,
)
#: A game is in the feed twice if its log was repaired, or if a failover made it end again.
counted = sql.Table(
    "leaderboard_games",
    sql.MetaData(),
    sql.Column("game_id", Hex, primary_key=True),
    sqlite_with_rowid=False,
)


def _rows_of(ended: EndedGame) -> Iterator[Row]:
    game = ended.table.game
    if ended.table.header.portal_id != PUBLIC_PORTAL:
        for player_id, place in places_in(game).items():
            yield {"player_id": player_id, "place": place, "level": game.level.number}


def _fold(connection: sql.Connection, found: Sequence[tuple[Noted, Sequence[Row]]]) -> None:
    for (position, fact), seats in found:
        if fact.kind == "erased":
            connection.execute(sql.delete(ratings).where(ratings.c.player_id == fact.subject))
        elif fact.kind == "deleted":
            connection.execute(sql.delete(counted).where(counted.c.game_id == fact.subject))
        elif seats and not connection.scalar(_COUNTED, {"game_id": fact.subject}):
            connection.execute(sql.insert(counted), {"game_id": fact.subject})
            _rate(connection, fact.portal_id, seats, position)


_PLAYERS = sql.bindparam("ids", expanding=True, type_=Hex)
_THEIRS = ratings.c.player_id.in_(_PLAYERS), ratings.c.level.in_(sql.bindparam("levels"))
_RATINGS = sql.select(*ratings.c["player_id", "level", *Rating._fields]).where(*_THEIRS)
_REMOVE = sql.delete(ratings).where(*_THEIRS)
_COUNTED = sql.select(counted).where(counted.c.game_id == sql.bindparam("game_id"))
_ERASED = sql.select(feed.c.subject).where(
    feed.c.subject.in_(_PLAYERS), feed.c.position < sql.bindparam("position")
)


def _rate(connection: sql.Connection, portal_id: str, seats: Sequence[Row], position: int) -> None:
    """A table of three plays on after an erasure. Whoever was erased counts as a newcomer."""
    ids, levels = [seat["player_id"] for seat in seats], [ALL_LEVELS, seats[0]["level"]]
    which = {"ids": ids, "levels": levels}
    stored = connection.execute(_RATINGS, which).all()
    known = {(id, level): Rating(*fields) for id, level, *fields in stored}
    erased = connection.scalars(_ERASED, {"ids": ids, "position": position}).all()
    rows = []
    for level in levels:
        before = [known.get((id, level), Rating()) for id in ids]
        after = after_a_game(before, [seat["place"] for seat in seats])
        rows += [
            {"player_id": id, "level": level, "portal_id": portal_id, **rating._asdict()}
            for id, rating in zip(ids, after, strict=True)
            if id not in erased
        ]
    connection.execute(_REMOVE, which)
    if rows:
        connection.execute(sql.insert(ratings), rows)


LEADERBOARD = Projection("leaderboard", 1, [ratings, counted], _rows_of, fold=_fold)
