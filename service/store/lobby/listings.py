"""Lists of games, newest first: one sorted set for each shelf, status and level.

A status only moves forward, and a reader checks each game against its log. So filing a game twice,
or late, is harmless: the reader skips what is stale, and clears it away.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import product
from typing import NamedTuple

from redis import Redis

from service import ids
from service.game import Game, Status
from service.store import keys
from service.store.client.connection import pipeline
from service.store.lobby.sweeping import sweep_sorted_sets

STATUSES: tuple[Status, ...] = ("waiting", "playing", "ended")


class Shelf(NamedTuple):
    """Some of the games of a player, a group or a portal."""

    owner: str
    #: `all`, `public`, or what `for_reference` makes.
    audience: str

    @classmethod
    def for_reference(cls, portal_id: str, reference: str) -> "Shelf":
        return cls(portal_id, f"reference-{ids.digest(reference)}")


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

    def file(self, game: Game, shelves: Iterable[Shelf]) -> None:
        position, pipe = position_of(game), pipeline(self._redis)
        for shelf in shelves:
            pipe.zadd(keys.listing(*shelf, game.status, game.level.number), {position: 0})
            for earlier in STATUSES[: STATUSES.index(game.status)]:
                pipe.zrem(keys.listing(*shelf, earlier, game.level.number), position)
        pipe.execute()

    def unfile(self, filings: Iterable[tuple[Game, Iterable[Shelf]]]) -> None:
        positions = defaultdict(list)
        for game, shelves in filings:
            for shelf, status in product(shelves, STATUSES):
                positions[keys.listing(*shelf, status, game.level.number)].append(position_of(game))
        pipe = pipeline(self._redis)
        for key, members in positions.items():
            pipe.zrem(key, *members)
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

    def count(self, shelf: Shelf, statuses: Sequence[Status], levels: Sequence[int]) -> int:
        """Stale entries count too."""
        pipe = pipeline(self._redis)
        for status, level in product(statuses, levels):
            pipe.zcard(keys.listing(*shelf, status, level))
        return sum(pipe.execute())

    def clear_if_outdated(self, listed: Listed, status: Status) -> None:
        if STATUSES.index(listed.status) < STATUSES.index(status):
            self._redis.zrem(listed.key, listed.position)

    def sweep(self, filing_of: Callable[[str], tuple[Game, Iterable[Shelf]] | None]) -> None:
        """Remove every entry but those that `file` would write for its game."""

        def is_right(key: str, position: str) -> bool:
            if (filing := filing_of(position[-ids.ID_LENGTH :])) is None:
                return False
            game, shelves = filing
            own_keys = (keys.listing(*shelf, game.status, game.level.number) for shelf in shelves)
            return position == position_of(game) and key in own_keys

        sweep_sorted_sets(self._redis, keys.ALL_LISTINGS, is_right, score=0)


def position_of(game: Game) -> str:
    return f"{game.created_at:012x}{game.id}"
