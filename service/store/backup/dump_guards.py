"""Whether a store can be copied from, or restored into."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from redis import Redis, RedisCluster
from redis.exceptions import ResponseError
from redis.lock import Lock

from service.store import keys
from service.store.backup import dump
from service.store.backup.dump_plan import is_bookkeeping
from service.store.client.connection import STORE_ERRORS, pipeline

#: The lock of a restore that was killed runs out after this long.
LOCK_SECONDS = 10.0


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


@contextmanager
def restore_lock(redis: Redis) -> Iterator[Lock]:
    """Not `owned()` if another restore is running."""
    lock, done = Lock(redis, keys.RESTORE_LOCK, LOCK_SECONDS, thread_local=False), threading.Event()

    def renew() -> None:
        while not done.wait(LOCK_SECONDS / 5):
            with suppress(*STORE_ERRORS):
                lock.reacquire()

    lock.acquire(blocking_timeout=LOCK_SECONDS * 1.1)
    threading.Thread(target=renew, daemon=True).start()
    try:
        yield lock
    finally:
        done.set()
        with suppress(*STORE_ERRORS):
            lock.release()


def begin_restore(redis: Redis, target: str) -> None:
    """No Rami starts on the store until `end_restore`. `target` names the archive to be filled."""
    redis.set(keys.RESTORING, target)


def has_begun_restore(redis: Redis, target: str) -> bool:
    return bool(redis.get(keys.RESTORING) == target.encode())


def end_restore(redis: Redis) -> None:
    redis.delete(keys.RESTORING)


def clear(redis: Redis) -> None:
    """Delete all of Rami's keys, but for the restore's own."""
    pipe = pipeline(redis)
    for count, key in enumerate(dump.scan(redis), start=1):
        if key not in (keys.RESTORING, keys.RESTORE_LOCK):
            pipe.unlink(key.encode("latin-1"))
        if count % 1000 == 0:
            pipe.execute()
    pipe.execute()
