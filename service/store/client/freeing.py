"""The small writes that must get through when Redis is full, since they lead to freeing it."""

from typing import Any

from redis import Redis

from service.store import keys
from service.store.client.script import Script

_WRITE = Script("write_even_if_full")


def write_even_if_full(redis: Redis, command: str, key: str, *args: str | int) -> Any:
    return _WRITE(redis, [key, keys.unused_beside(key)], [command, *args])
