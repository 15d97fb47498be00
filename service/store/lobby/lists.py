"""Lists of games or of tournaments, newest first, each a sorted set of positions.

A reader checks each entry against its log, so one that is filed twice or late does no harm.
"""

from collections.abc import Callable, Collection, Iterable

from redis import Redis

from service import ids
from service.store.client.connection import pipeline
from service.times import Millis


def position_of(created_at: Millis, id: str) -> str:
    """Positions sort as text, by time of creation. They also serve as cursors."""
    return f"{created_at:012x}{id}"


def start_of(time: Millis) -> str:
    """It sorts before whatever was made at this time, and after all that is older."""
    return position_of(max(time, 0), "")


def id_at(position: str) -> str:
    return position[-ids.ID_LENGTH :]


class Lists:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def file(self, position: str, *, on: Iterable[str] = (), off: Iterable[str] = ()) -> None:
        pipe = pipeline(self._redis)
        for key in on:
            pipe.zadd(key, {position: 0})
        for key in off:
            pipe.zrem(key, position)
        pipe.execute()

    def newest(self, lists: Collection[str], before: str | None, limit: int) -> dict[str, str]:
        """The newest positions before the one given, each with the last list that has it."""
        pipe = pipeline(self._redis)
        for key in lists:
            pipe.zrevrangebylex(key, f"({before}" if before else "+", "-", 0, limit)
        pages = zip(lists, pipe.execute(), strict=True)
        found = {position.decode(): key for key, page in pages for position in page}
        return dict(sorted(found.items(), reverse=True)[:limit])

    def count(self, lists: Iterable[str]) -> int:
        """Stale entries count too."""
        pipe = pipeline(self._redis)
        for key in lists:
            pipe.zcard(key)
        return sum(pipe.execute())

    def sweep(self, pattern: str, belongs: Callable[[str, str], bool]) -> None:
        """Remove from the lists that match a pattern each position that does not belong there."""
        for key in self._redis.scan_iter(match=pattern, count=1000):
            if self._redis.type(key) not in (b"zset", b"none"):
                self._redis.delete(key)
            for member, score in self._redis.zscan_iter(key, count=1000):
                texts = (text.decode(errors="replace") for text in (member, key))
                if score or not belongs(*texts):
                    self._redis.zrem(key, member)
