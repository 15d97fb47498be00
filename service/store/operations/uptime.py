"""Whether any API process is serving, and when players were last unable to move."""

from typing import NamedTuple

from redis import Redis

from service.store import keys
from service.store.client.confirming import confirm
from service.store.client.connection import pipeline
from service.store.client.script import Script
from service.times import SECOND, Millis

BEAT: Millis = SECOND // 2

_BEAT = Script("beat")


class Outage(NamedTuple):
    ended_at: Millis = 0
    length: Millis = 0


class Uptime:
    #: A silence this long is an outage. A shorter one only holds timeouts back while it lasts.
    patience: Millis = 6 * BEAT

    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def beat(self, process_id: str, now: Millis) -> Outage:
        """Returns the latest outage, which may be the one that this beat ends."""
        confirm(self._redis)  # Moves that no replica confirms get 503, which is an outage too.
        stored = _BEAT(self._redis, [keys.BEATS, keys.OUTAGE], [process_id, now, self.patience])
        return Outage(*(int(value or 0) for value in stored))

    def withdraw(self, process_id: str) -> None:
        self._redis.hdel(keys.BEATS, process_id)

    def read(self, now: Millis) -> tuple[bool, Outage]:
        """Whether players can move now, and the latest outage."""
        pipe = pipeline(self._redis)
        beats, stored = pipe.hvals(keys.BEATS).hmget(keys.OUTAGE, "ended_at", "length").execute()
        is_serving = any(abs(now - int(at)) <= 2 * BEAT for at in beats)
        return is_serving, Outage(*(int(value or 0) for value in stored))
