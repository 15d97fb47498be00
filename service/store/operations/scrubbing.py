"""Getting what has been erased out of Redis's own files, by having Redis write them afresh."""

from typing import Any

from redis import Redis
from redis.exceptions import ResponseError

from service.store import keys
from service.store.client.freeing import write_even_if_full
from service.store.client.primaries import ask_each, each_primary
from service.times import DAY, Millis


class Scrubbing:
    """A request removes a key, and a scrub sets it *before* it starts.

    So a request needs no room in a full Redis, one that comes during a scrub is not lost, and a
    store that an older release left is scrubbed unasked.
    """

    def __init__(self, redis: Redis) -> None:
        self._redis: Any = redis

    def request(self) -> None:
        """Call it after the data has been removed."""
        self._redis.delete(keys.SCRUBBED)

    def is_requested(self) -> bool:
        return not self._redis.exists(keys.SCRUBBED)

    def begin(self, lease: Millis) -> None:
        """If the worker is lost, the lease runs out, which is a new request."""
        write_even_if_full(self._redis, "SET", keys.SCRUBBED, 1, "PX", lease)

    def extend(self, lease: Millis) -> None:
        self._redis.pexpire(keys.SCRUBBED, lease)

    def finish(self) -> None:
        """Not for ever: a process can be killed between an erasure and its request."""
        self.extend(DAY)

    def is_writing(self) -> bool:
        busy = ("aof_rewrite_in_progress", "aof_rewrite_scheduled", "rdb_bgsave_in_progress")
        return any(info.get(name) for info in self._persistence() for name in busy)

    def rewrite_append_only_files(self) -> None:
        for node, info in zip(each_primary(self._redis), self._persistence(), strict=True):
            if info.get("aof_enabled"):
                self._redis.execute_command("BGREWRITEAOF", **node)

    def replace_snapshots(self) -> None:
        """Only where there is one: a Redis also takes them for replicas, or when it is told to."""
        schedules = ask_each(self._redis, "CONFIG GET", "save")
        nodes = zip(each_primary(self._redis), self._persistence(), schedules, strict=True)
        for node, info, schedule in nodes:
            loaded_one = info.get("rdb_last_load_keys_loaded") and not info.get("aof_enabled")
            if (schedule or {}).get("save") or info.get("rdb_saves") or loaded_one:
                self._redis.execute_command("BGSAVE", **node)

    def require_success(self) -> None:
        for info in self._persistence():
            if "err" in (info.get("aof_last_bgrewrite_status"), info.get("rdb_last_bgsave_status")):
                raise ResponseError("Redis could not write its files")

    def _persistence(self) -> list[dict[str, Any]]:
        return [info or {} for info in ask_each(self._redis, "INFO", "persistence")]
