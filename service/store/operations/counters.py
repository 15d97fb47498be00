"""Counters that every process shares, one for each window of time."""

from redis import Redis

from service.store import keys
from service.store.client.script import Script
from service.times import Millis

#: Rate limits must hold while Redis is full. Their counters are small, and expire.
_COUNT = Script("count", even_if_full=True)


class Counters:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def add(self, kind: str, subject: str, window: int, amount: int, lifetime: Millis) -> int:
        """The count after adding."""
        key = keys.counter(kind, subject, window)
        return int(_COUNT(self._redis, [key], [amount, lifetime]))
