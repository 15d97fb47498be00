"""Names that span games. The first to reserve one keeps it, so a retry finds the same value."""

from typing import Any, Literal

from redis import Redis

from service.store import keys
from service.store.client.script import Script
from service.times import Millis

Kind = Literal[
    "class-code", "creation", "invite", "listing", "quick-play", "ticket", "tournament-code"
]

_RELEASE = Script("release")


class Reservations:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def reserve(self, kind: Kind, name: str, value: str, lifetime: Millis) -> str:
        """The value that the name now has: this one, or an earlier."""
        key = keys.reservation(kind, name)
        earlier: Any = self._redis.set(key, value, px=lifetime, nx=True, get=True)
        return earlier.decode() if earlier else value

    def find(self, kind: Kind, name: str) -> str | None:
        value: Any = self._redis.get(keys.reservation(kind, name))
        return value.decode() if value else None

    def release(self, kind: Kind, name: str, value: str) -> None:
        _RELEASE(self._redis, [keys.reservation(kind, name)], [value])
