"""Redis's clock, which every host shares, without asking for it each time."""

import time

from redis import Redis

from service.game import Millis

_SYNC_SECONDS = 5


class Clock:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._offset = time.time() - time.monotonic()
        self._next_sync = 0.0

    def now(self) -> Millis:
        """Never ahead of Redis, since its answer takes time to arrive: no timeout fires early."""
        if time.monotonic() >= self._next_sync:
            seconds, microseconds = self._redis.time()
            self._offset = seconds + microseconds / 1e6 - time.monotonic()
            self._next_sync = time.monotonic() + _SYNC_SECONDS
        return self.estimate()

    def estimate(self) -> Millis:
        """The time as of the last sync. It works while Redis is away."""
        return int((time.monotonic() + self._offset) * 1000)
