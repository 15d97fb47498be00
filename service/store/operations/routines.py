"""Long passes over the store, which one worker at a time makes every so often."""

from redis import Redis

from service.store import keys
from service.store.client.freeing import write_even_if_full
from service.times import Millis


class Routines:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def claim(self, name: str, lease: Millis) -> bool:
        """False while it is under way, or has been put off."""
        key = keys.routine(name)
        if length := self._redis.get(key):
            if self._redis.pttl(key) <= int(length):
                return False
            self._redis.delete(key)  # It was set while Redis's clock was ahead.
        return bool(write_even_if_full(self._redis, "SET", key, lease, "NX", "PX", lease))

    def put_off(self, name: str, pause: Millis) -> None:
        write_even_if_full(self._redis, "SET", keys.routine(name), pause, "PX", pause)
