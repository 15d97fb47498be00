"""Games and tournaments on their way out of Redis, to the archive or to nowhere.

To `append.lua` a missing log is a new one. So a log leaves a tombstone, which lasts for as long
as anything else in Redis could lead somebody to its id.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from redis import Redis

from service.audit.ledger import Cause
from service.store import keys
from service.store.client.connection import pipeline
from service.store.client.freeing import write_even_if_full
from service.store.client.script_batch import BatchedScript
from service.times import Millis

Fate = Literal["archived", "deleted"]

_PLACE = BatchedScript("place_tombstone")


class Trace(NamedTuple):
    """What Redis knows of a log."""

    has_log: bool
    fate: Fate | None


class Tombstones:
    def __init__(self, redis: Redis, kind: str) -> None:
        self._redis, self._kind = redis, kind

    def traces(self, log_ids: Sequence[str]) -> list[Trace]:
        """The log is looked for first and is removed last, so a leaving log always shows."""
        pipe = pipeline(self._redis)
        for log_id in log_ids:
            pipe.exists(keys.log(log_id, self._kind)).get(keys.gone(log_id))
        replies = pipe.execute()
        pairs = zip(replies[::2], replies[1::2], strict=True)
        return [Trace(bool(has_log), fate and fate.decode()) for has_log, fate in pairs]

    def place(self, fate: Fate, lifetimes: Mapping[str, Millis | None]) -> None:
        """A tombstone with no lifetime stays until `let_expire`."""
        runs = (([keys.gone(id)], (fate, lifetime or "")) for id, lifetime in lifetimes.items())
        _PLACE.run_each(self._redis, runs)

    def let_expire(self, log_ids: Iterable[str], lifetime: Millis) -> None:
        pipe = pipeline(self._redis)
        for log_id in log_ids:
            pipe.pexpire(keys.gone(log_id), lifetime, nx=True)
        pipe.execute()

    def remove_logs(self, log_ids: Iterable[str]) -> None:
        pipe = pipeline(self._redis)
        for log_id in log_ids:
            pipe.delete(keys.log(log_id, self._kind))
        pipe.execute()

    def begin_deleting(self, log_ids: Iterable[str], cause: Cause) -> None:
        """From here on, workers finish the deletion if its own process does not."""
        pairs = (text for log_id in log_ids for text in (log_id, cause))
        write_even_if_full(self._redis, "HSET", keys.deleting(self._kind), *pairs)

    def deletions_under_way(self) -> dict[str, Cause]:
        """Each one's cause, by id."""
        stored: Any = self._redis.hgetall(keys.deleting(self._kind))
        return {log_id.decode(): cause.decode() for log_id, cause in stored.items()}

    def finish_deleting(self, log_ids: Iterable[str]) -> None:
        self._redis.hdel(keys.deleting(self._kind), *log_ids)
