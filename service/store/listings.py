"""Lists of games, newest first: one sorted set for each shelf, status and level.

A status only moves forward, and a reader checks each game against its log. So filing a game twice,
or late, is harmless: the reader skips what is stale, and clears it away.
"""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import Literal, NamedTuple

from redis import Redis

from service import ids
from service.game import Game, Status
from service.store import keys
from service.store.client.connection import pipeline
from service.store.codec import Header
from service.store.portals import PUBLIC_PORTAL

STATUSES: tuple[Status, ...] = ("waiting", "playing", "ended")


class Shelf(NamedTuple):
    """All the games of a player or a portal, or only the public ones."""

    owner: str
    audience: Literal["all", "public"]


class Listed(NamedTuple):
    #: The game's creation time and id, which sort as text. It also serves as a cursor.
    position: str
    status: Status
    key: str

    @property
    def game_id(self) -> str:
        return self.position[-ids.ID_LENGTH :]


class Listings:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def file(self, header: Header, game: Game) -> None:
        position = f"{game.created_at:012x}{game.id}"
        pipe = pipeline(self._redis)
        for shelf in _shelves(header, game):
            pipe.zadd(keys.listing(*shelf, game.status, game.level.number), {position: 0})
            for earlier in STATUSES[: STATUSES.index(game.status)]:
                pipe.zrem(keys.listing(*shelf, earlier, game.level.number), position)
        pipe.execute()

    def newest(
        self,
        shelves: Iterable[Shelf],
        statuses: Sequence[Status],
        levels: Sequence[int],
        before: str | None,
        limit: int,
    ) -> list[Listed]:
        """The newest `limit` games before a position, each once, under its latest status."""
        sets = [
            (keys.listing(*shelf, status, level), status)
            for status, shelf, level in product(statuses, shelves, levels)
        ]
        pipe = pipeline(self._redis)
        for key, _ in sets:
            pipe.zrevrangebylex(key, f"({before}" if before else "+", "-", 0, limit)
        found = {
            position: Listed(position.decode(), status, key)
            for (key, status), positions in zip(sets, pipe.execute(), strict=True)
            for position in positions
        }
        return sorted(found.values(), reverse=True)[:limit]

    def clear_if_outdated(self, listed: Listed, status: Status) -> None:
        if STATUSES.index(listed.status) < STATUSES.index(status):
            self._redis.zrem(listed.key, listed.position)


def _shelves(header: Header, game: Game) -> list[Shelf]:
    players = [seat.player_id for seat in game.seats if seat.player_id]
    shelves = [Shelf(player_id, "all") for player_id in players]
    if header.portal_id != PUBLIC_PORTAL:
        shelves.append(Shelf(header.portal_id, "all"))
    if game.options.visibility == "public":
        shelves += [Shelf(owner, "public") for owner in (header.portal_id, *players)]
    return shelves
