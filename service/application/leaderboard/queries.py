"""Reading the leaderboard. Ratings are the portal's, and a group's board is of its members now."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

import sqlalchemy as sql
from more_itertools import chunked

from service.application.access import Caller
from service.application.errors import Forbidden
from service.application.leaderboard.projection import ALL_LEVELS, LEADERBOARD, ratings
from service.application.leaderboard.rating import SCALE
from service.application.services import Services
from service.archive.schema import Hex
from service.store.people.players import Player

#: Players asked of Redis, or named in a query, at once.
_CHUNK = 500

_BEST_FIRST = sql.select(*ratings.c["rating", "player_id", "deviation", "games"]).order_by(
    ratings.c.rating.desc(), ratings.c.player_id.desc()
)


class _Place(NamedTuple):
    """A cursor. It carries the rank, so that no page has to count the players above it."""

    number: int = 0
    rank: int = 0
    rating: int = 2**31 - 1
    player_id: str = ""


def get_leaderboard(
    rami: Services,
    caller: Caller,
    *,
    level: int = ALL_LEVELS,
    group: str | None = None,
    cursor: str | None = None,
    limit: int,
) -> tuple[list[dict[str, Any]], str | None]:
    """The best after the cursor, and the cursor for the next page if there is one."""
    group_ids, place = _groups_to_show(rami, caller, group), _Place()
    if cursor:
        number, rank, rating, player_id = cursor.split("_")
        place = _Place(int(number), int(rank), int(rating), player_id)
    rated, items = _rated(rami, caller.portal_id, level, group_ids, place, limit + 1), []
    for row, player in islice(rated, limit):
        is_level = row.rating == place.rating
        place = _Place(place.number + 1, place.rank if is_level else place.number + 1, *row[:2])
        items.append(
            {
                "rank": place.rank,
                "player_id": player.id,
                "name": player.name,
                "rating": row.rating / SCALE,
                "deviation": row.deviation / SCALE,
                "games": row.games,
            }
        )
    return items, "_".join(map(str, place)) if next(rated, None) else None


def _groups_to_show(rami: Services, caller: Caller, group: str | None) -> set[str | None] | None:
    """`None` for everybody. Within the set, `None` stands for the players who have no group."""
    caller = rami.authenticator.afresh(caller)
    allowed: set[str | None] | None = None
    if caller.class_ids and not caller.staff:
        allowed = {*caller.class_ids}
    elif not (caller.is_portal or caller.staff):
        caller.require_permission("leaderboard")
        allowed = {caller.group_id}
    if group is None:
        return allowed
    group_id = rami.store.directory.find_group_id(caller.portal_id, group)
    if allowed is not None and (group_id is None or group_id not in allowed):
        raise Forbidden("You can see only your own group's leaderboard.")
    return {group_id} if group_id else set()


def _rated(
    rami: Services,
    portal_id: str,
    level: int,
    group_ids: set[str | None] | None,
    after: _Place,
    wanted: int,
) -> Iterator[tuple[Any, Player]]:
    """Rows with their players, best first. Each player's own record has the last word."""
    members = None
    if group_ids is not None and None not in group_ids:
        members = [id for group_id in group_ids if group_id for id in _members(rami, group_id)]
    below = after.rating, after.player_id
    while rows := _best(rami, portal_id, level, members, below, wanted):
        players = {each.id: each for each in rami.store.players.get_many([r[1] for r in rows])}
        for row in rows:
            player = players.get(row.player_id)
            if player and player.may_sit and (group_ids is None or player.group_id in group_ids):
                yield row, player
        if len(rows) < wanted:
            return
        below, wanted = rows[-1][:2], _CHUNK


def _members(rami: Services, group_id: str) -> Iterator[str]:
    last = None
    while page := rami.store.directory.after(group_id, last, _CHUNK):
        yield from page
        last = page[-1]


def _best(
    rami: Services,
    portal_id: str,
    level: int,
    among: Sequence[str] | None,
    below: tuple[int, str],
    limit: int,
) -> Sequence[Any]:
    rating, player_id = below
    query = _BEST_FIRST.where(ratings.c.level == level)
    with rami.read_side.reading(LEADERBOARD) as connection:
        if among is None:
            order = sql.tuple_(ratings.c.rating, ratings.c.player_id)
            is_below = order < sql.tuple_(sql.literal(rating), sql.literal(player_id, Hex))
            page = query.where(ratings.c.portal_id == portal_id, is_below).limit(limit)
            return connection.execute(page).all()
        # By their ids alone, so that a small group costs the same however large its portal is.
        rows = [
            row
            for ids in chunked(among, _CHUNK)
            for row in connection.execute(query.where(ratings.c.player_id.in_(ids))).all()
            if row[:2] < (rating, player_id)
        ]
    return sorted(rows, key=tuple, reverse=True)[:limit]
