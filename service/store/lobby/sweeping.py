"""Removing what is wrong from a projection's keys, while they are in use."""

from collections.abc import Callable

from redis import Redis


def sweep_sorted_sets(
    redis: Redis, pattern: str, is_right: Callable[[str, str], bool], score: int | None = None
) -> None:
    """Keep the members for which `is_right(key, member)`, and that have `score` if it is given."""
    for key in redis.scan_iter(match=pattern, count=1000):
        if redis.type(key) not in (b"zset", b"none"):
            redis.delete(key)
        for member, found in redis.zscan_iter(key, count=1000):
            texts = key.decode(errors="replace"), member.decode(errors="replace")
            if score not in (None, found) or not is_right(*texts):
                redis.zrem(key, member)
