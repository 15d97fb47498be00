"""Counters that every process shares, one for each window of time."""

from redis import Redis

from service.game import Millis
from service.store import keys
from service.store.client.connection import pipeline


class Counters:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def add(self, kind: str, subject: str, window: int, amount: int, lifetime: Millis) -> int:
        """The count after adding."""
        key = keys.counter(kind, subject, window)
        pipe = pipeline(self._redis)
        return int(pipe.incrby(key, amount).pexpire(key, lifetime).execute()[0])
