"""Getting what has been erased out of Redis's own files, by having Redis write them afresh."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, cast

from redis import Connection, Redis, RedisCluster, SSLConnection
from redis.exceptions import RedisError, ResponseError

from service.store import keys
from service.store.client.freeing import write_even_if_full
from service.store.client.pool import Pool
from service.times import DAY, Millis


class RedisFiles:
    """The files of one Redis server."""

    def __init__(self, server: Any) -> None:
        self._server = server

    def are_being_written(self) -> bool:
        busy = ("aof_rewrite_in_progress", "aof_rewrite_scheduled", "rdb_bgsave_in_progress")
        return any(map(self._info().get, busy))

    def rewrite_append_only_file(self) -> None:
        if self._info().get("aof_enabled"):
            self._server.bgrewriteaof()

    def replace_snapshot(self) -> None:
        """Only if there is one: a server may also have taken one when asked, or been sent one."""
        info, schedule = self._info(), None
        with suppress(ResponseError):
            schedule = self._server.config_get("save").get("save")
        has_loaded_one = info.get("rdb_last_load_keys_loaded") and not info.get("aof_enabled")
        if schedule or info.get("rdb_saves") or has_loaded_one or info.get("role") == "slave":
            self._server.bgsave(schedule=False)

    def require_success(self) -> None:
        if "err" in map(self._info().get, ("aof_last_bgrewrite_status", "rdb_last_bgsave_status")):
            raise ResponseError("Redis could not write its files")

    def replicas(self) -> Iterator[Redis]:
        pool = self._server.connection_pool
        kind = SSLConnection if issubclass(pool.connection_class, SSLConnection) else Connection
        options = {name: it for name, it in pool.connection_kwargs.items() if name != "path"}
        info = self._info()
        for replica in filter(
            None, (info.get(f"slave{n}") for n in range(info.get("connected_slaves", 0)))
        ):
            address = {"host": replica["ip"], "port": replica["port"], "connection_class": kind}
            yield Redis.from_pool(Pool(**options | address))

    def _info(self) -> dict[str, Any]:
        with suppress(ResponseError):  # Hosted services may refuse INFO.
            return dict(self._server.info())
        return {}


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

    @contextmanager
    def files(self) -> Iterator[list[RedisFiles]]:
        """Those of every primary, and of each replica that can be reached from here."""
        redis, primaries = self._redis, [self._redis]
        if isinstance(redis, RedisCluster):
            primaries = [*map(redis.get_redis_connection, cast(Any, redis).get_primaries())]
        found = [*map(RedisFiles, primaries)]
        with ExitStack() as exits:
            for replica in [replica for files in found for replica in files.replicas()]:
                with suppress(RedisError):
                    exits.enter_context(replica).ping()
                    found.append(RedisFiles(replica))
            yield found
