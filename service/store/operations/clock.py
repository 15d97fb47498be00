"""The clock that every host shares: Redis's, less its steps and leaps. See `tick.lua`."""

import time

from redis import Redis

from service.runtime.process_log import log
from service.store import keys
from service.store.client.script import Script
from service.times import SECOND, Millis

_TICK = Script("tick")
_SYNC_SECONDS = 2
#: Nobody sets this clock, and unlike `time.monotonic` it counts the time that a laptop sleeps.
_STEADY = getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC)


def _steady() -> float:
    return time.clock_gettime(_STEADY) * SECOND


class Clock:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._offset = time.time() * SECOND - _steady()
        self._lead: Millis = 0
        self._synced_at: float | None = None

    def now(self) -> Millis:
        """Never ahead of Redis, since its answer takes time to arrive: no timeout fires early."""
        is_due = self._synced_at is None or _steady() >= self._synced_at + _SYNC_SECONDS * SECOND
        if is_due and not self._sync():
            log.warning("Days have passed on Redis's clock. Waiting 15 s, in case it is wrong.")
            while not self._sync():
                time.sleep(0.2)
        return self.estimate()

    def estimate(self) -> Millis:
        """The time as of the last sync. It works while Redis is away."""
        return int(_steady() + self._offset)

    def wall(self) -> Millis:
        """For what others will hold against their clocks: Redis's own time, unless it has leapt."""
        return self.now() - max(0, self._lead)

    def _sync(self) -> bool:
        counted = "" if self._synced_at is None else self.estimate()
        wall, lead, must_wait = _TICK(
            self._redis, [keys.CLOCK], [int(time.time() * SECOND), counted]
        )
        if must_wait:
            return False
        if lead < 0 <= self._lead:
            log.warning(
                "Redis's clock has leapt %d s. Rami follows if that lasts.", -lead // SECOND
            )
        self._synced_at, self._lead = _steady(), lead
        self._offset = wall + lead - self._synced_at
        return True
