"""The clock that every host shares: Redis's, made never to step back. See `tick.lua`."""

import time

from redis import Redis

from service.store import keys
from service.store.client.script import Script
from service.times import SECOND, Millis

_TICK = Script("tick")
_SYNC_SECONDS = 2


class Clock:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._offset = (time.time() - time.monotonic()) * SECOND
        self._lead: Millis = 0
        self._next_sync = 0.0

    def now(self) -> Millis:
        """Never ahead of Redis, since its answer takes time to arrive: no timeout fires early."""
        if time.monotonic() >= self._next_sync:
            wall, self._lead = _TICK(self._redis, [keys.CLOCK], [int(time.time() * SECOND)])
            self._offset = wall + self._lead - time.monotonic() * SECOND
            self._next_sync = time.monotonic() + _SYNC_SECONDS
        return self.estimate()

    def estimate(self) -> Millis:
        """The time as of the last sync. It works while Redis is away."""
        return int(time.monotonic() * SECOND + self._offset)

    def wall(self) -> Millis:
        """Redis's own time, for what others will hold against their clocks."""
        return self.now() - self._lead
