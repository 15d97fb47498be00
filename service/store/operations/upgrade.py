"""From an older store format to this one. Start-up only marks it; workers fill in the rest."""

from typing import Any

from redis import Redis

from service.store import keys
from service.store.client.script import Script
from service.times import SECOND, Millis

#: The version of everything stored. A release refuses a store that a newer one has marked.
STORE_FORMAT = 2

#: Games and players are backfilled by the first digit of their ids, so a restart loses little.
_SLICES = [f"{kind} {digit:x}" for kind in ("players", "games") for digit in range(16)]
_LEASE: Millis = 30 * SECOND

_MARK = Script("mark_format")
_CLAIM = Script("claim")


class Upgrade:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def mark(self, now: Millis) -> None:
        marks = [keys.FORMAT, keys.UPGRADED_AT, keys.BACKFILLS]
        _MARK(self._redis, marks, [STORE_FORMAT, now, *_SLICES])

    def upgraded_at(self) -> Millis:
        """When the store stopped being in format 1. 0 if it never was."""
        stored: Any = self._redis.get(keys.UPGRADED_AT)
        return int(stored or 0)

    def slices_left(self) -> int:
        count: Any = self._redis.zcard(keys.BACKFILLS)
        return int(count)

    def claim_slice(self, now: Millis) -> str | None:
        """Such as `games a`. It goes to another worker unless its lease is renewed."""
        leases = [keys.BACKFILLS, keys.tries(keys.BACKFILLS)]
        claimed, _ = _CLAIM(self._redis, leases, [now, 1, _LEASE, _LEASE])
        return claimed[0].decode() if claimed else None

    def renew(self, slice: str, now: Millis) -> None:
        self._redis.zadd(keys.BACKFILLS, {slice: now + _LEASE}, xx=True)

    def finish(self, slice: str) -> None:
        self._redis.zrem(keys.BACKFILLS, slice)
        self._redis.hdel(keys.tries(keys.BACKFILLS), slice)
