"""Which table, or which tournament, each short code leads to within a portal."""

from collections.abc import Callable
from typing import Any

from redis import Redis

from service.store import keys
from service.store.lobby.reservations import Kind, Reservations
from service.times import SECOND, Millis

#: A code this young may be waiting for its log to begin.
_BEING_MADE: Millis = 60 * SECOND


class Codes:
    def __init__(self, redis: Redis, kind: Kind, longest_wait: Millis) -> None:
        self._redis, self._reservations, self._kind = redis, Reservations(redis), kind
        #: A code outlives the wait, so that a latecomer is let in or hears that it is too late.
        self._lifetime = 2 * longest_wait

    def hold(self, portal_id: str, code: str, log_id: str, age: Millis = 0) -> bool:
        """False if another has the code, or if the log is too old to need one."""
        name, left = f"{portal_id} {code}", self._lifetime - age
        return left > 0 and self._reservations.reserve(self._kind, name, log_id, left) == log_id

    def release(self, portal_id: str, code: str, log_id: str) -> None:
        self._reservations.release(self._kind, f"{portal_id} {code}", log_id)

    def find(self, portal_id: str, code: str) -> str | None:
        return self._reservations.find(self._kind, f"{portal_id} {code}")

    def sweep(self, code_of: Callable[[str], tuple[str, str] | None]) -> None:
        """Remove every code but a log's own. `code_of` gives its portal and its code."""
        for key in self._redis.scan_iter(match=f"rami:{self._kind}:*", count=1000):
            log_id: Any = self._redis.get(key) if self._redis.type(key) == b"string" else None
            own = code_of(log_id.decode(errors="replace")) if log_id else None
            if not own and 0 <= self._lifetime - self._redis.pttl(key) < _BEING_MADE:
                continue
            if not own or key != keys.reservation(self._kind, " ".join(own)).encode():
                self._redis.delete(key)
