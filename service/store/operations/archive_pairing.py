"""Which archive this store has used, if any, and how far that archive had got."""

from typing import Any

from redis import Redis

from service.store import keys
from service.store.client.freeing import write_even_if_full
from service.store.client.script import Script
from service.times import Millis

_PAIR = Script("pair")


class ArchivePairing:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def archive_id(self) -> str | None:
        stored: Any = self._redis.get(keys.ARCHIVE)
        return stored.decode() if stored else None

    def pair_with(self, archive_id: str) -> str:
        """The id that the store now has: this one, or an earlier."""
        paired: bytes = _PAIR(self._redis, [keys.ARCHIVE], [archive_id])
        return paired.decode()

    def commits(self) -> dict[str, Millis]:
        """The stamp of the archive's latest confirmed commit under each of its locks."""
        noted: Any = self._redis.zrange(keys.ARCHIVE_COMMITS, 0, -1, withscores=True)
        return {lock.decode(): int(at) for lock, at in noted}

    def note_commit(self, lock: str, at: Millis) -> None:
        write_even_if_full(self._redis, "ZADD", keys.ARCHIVE_COMMITS, "GT", at, lock)

    def forget_commits(self) -> None:
        self._redis.delete(keys.ARCHIVE_COMMITS)
