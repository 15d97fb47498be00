"""From an older store format to this one. Start-up only marks it; workers take the steps."""

from typing import Any

from redis import Redis

from service.eventsourcing.errors import Unavailable
from service.runtime.settings import StartupError
from service.store import keys
from service.store.client.script import Script
from service.store.logs.feed import Feed
from service.store.operations.format_2 import Format2
from service.store.people.portals import Portals
from service.times import Millis

#: The version of everything stored. A release refuses a store that a newer one has marked.
STORE_FORMAT = 3

#: Logs and players are gone through by the first digit of their ids, so a restart loses little.
_STEPS = [
    "facts",
    *(f"{kind} {digit:x}" for kind in ("logs", "players") for digit in range(16)),
    "clean",
]

_MARK = Script("mark_format")


class Upgrade:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def mark(self, now: Millis) -> None:
        # What is noted from here on must follow every cursor and checkpoint that a portal holds.
        if times := [*map(Format2(self._redis).latest_time, Portals(self._redis).ids())]:
            Feed(self._redis).note((), max(times))
        marks = [keys.FORMAT, keys.UPGRADED_AT, keys.UPGRADE_STEPS]
        _MARK(self._redis, marks, [STORE_FORMAT, now, *_STEPS])

    def upgraded_at(self) -> Millis:
        """When the store stopped being in format 1. 0 if it never was."""
        stored: Any = self._redis.get(keys.UPGRADED_AT)
        return int(stored or 0)

    def steps_left(self) -> list[str]:
        steps: Any = self._redis.zrange(keys.UPGRADE_STEPS, 0, -1)
        return [step.decode() for step in steps]

    def finish(self, step: str) -> None:
        self._redis.zrem(keys.UPGRADE_STEPS, step)

    def require_marked(self) -> None:
        """A command must not change what an older release may still be serving."""
        stored: Any = self._redis.get(keys.FORMAT)
        if stored and int(stored) < STORE_FORMAT:
            raise StartupError("This store is an older release's. Start this one's server first.")

    def require_finished(self) -> None:
        """For an answer that would be wrong while older games or players are missing from it."""
        if self.steps_left():
            raise Unavailable("Workers are still indexing what an older release stored.", 10)
