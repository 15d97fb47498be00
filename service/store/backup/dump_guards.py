"""Whether a store can be copied from, or restored into."""

from typing import Any

from redis import Redis, RedisCluster
from redis.exceptions import ResponseError

from service.store import keys
from service.store.backup import dump
from service.store.backup.dump_plan import is_bookkeeping
from service.store.client.connection import pipeline


def stored_format(redis: Redis) -> int | None:
    """`None` if Rami has never run on this store."""
    stored: Any = redis.get(keys.FORMAT)
    return int(stored) if stored else None


def layout(redis: Any) -> list[str] | None:
    """Which server processes hold which keys, or `None` during a reshard.

    A scan can miss keys without any error if this changes while it runs.
    """
    if not isinstance(redis, RedisCluster):
        return [_run_id(redis)]
    cluster: Any = redis
    cluster.nodes_manager.initialize()
    found = []
    for node in cluster.get_primaries():
        client = cluster.get_redis_connection(node)
        views = client.execute_command("CLUSTER NODES").values()
        own = next(view for view in views if "myself" in view["flags"])
        if own["migrations"]:
            return None
        found.append(f"{_run_id(client)} {own['slots']}")
    return sorted(found)


def _run_id(redis: Any) -> str:
    try:
        return str(redis.info("server").get("run_id"))
    except ResponseError:  # Hosted services may refuse INFO.
        return ""


def holds_data(redis: Redis) -> bool:
    """Other programs' keys do not count, and nor does what a mere start leaves behind."""
    return not all(map(is_bookkeeping, dump.scan(redis)))


def is_being_restored(redis: Redis) -> bool:
    return bool(redis.exists(keys.RESTORING))


def begin_restore(redis: Redis) -> bool:
    """No Rami starts on the store until `end_restore`. False if another restore came first."""
    return bool(redis.set(keys.RESTORING, 1, nx=True))


def end_restore(redis: Redis) -> None:
    redis.delete(keys.RESTORING)


def clear(redis: Redis) -> None:
    """Delete all of Rami's keys, but for the mark of `begin_restore`."""
    pipe = pipeline(redis)
    for count, key in enumerate(dump.scan(redis), start=1):
        if key != keys.RESTORING:
            pipe.unlink(key.encode("latin-1"))
        if count % 1000 == 0:
            pipe.execute()
    pipe.execute()
