"""Which archive this store has used, if any."""

from typing import Any

from redis import Redis

from service.store import keys
from service.store.client.script import Script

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
