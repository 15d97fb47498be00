"""Each portal's ended games, or tournaments, that are still in Redis, oldest first."""

from collections.abc import Iterable, Mapping, Sequence

from redis import Redis

from service.store import keys
from service.store.client.connection import pipeline
from service.store.client.script import Script
from service.times import Millis

_CLAIM = Script("claim_ended")
#: Logs must be listed here before they can leave a Redis that is full.
_ADD = Script("add_ended", even_if_full=True)


class EndedLogs:
    def __init__(self, redis: Redis, kind: str) -> None:
        self._redis, self._kind = redis, kind

    def add(self, portal_id: str, log_id: str, ended_at: Millis) -> None:
        _ADD(self._redis, [keys.ended(portal_id, self._kind)], [ended_at, log_id])

    def oldest(self, portal_ids: Sequence[str]) -> dict[str, Millis]:
        """For each of these portals that has any, when the first ended."""
        pipe = pipeline(self._redis)
        for portal_id in portal_ids:
            pipe.zrange(keys.ended(portal_id, self._kind), 0, 0, withscores=True)
        firsts = zip(portal_ids, pipe.execute(), strict=True)
        return {portal_id: int(first[0][1]) for portal_id, first in firsts if first}

    def count(self, portal_ids: Iterable[str], ended_by: Millis) -> int:
        pipe = pipeline(self._redis)
        for portal_id in portal_ids:
            pipe.zcount(keys.ended(portal_id, self._kind), "-inf", ended_by)
        return sum(pipe.execute())

    def claim(self, portal_id: str, ended_by: Millis, lease: Millis, limit: int) -> list[str]:
        claimed = _CLAIM(
            self._redis, [keys.ended(portal_id, self._kind)], [ended_by, ended_by + lease, limit]
        )
        return [log_id.decode() for log_id in claimed]

    def postpone(self, portal_id: str, as_if_ended_at: Mapping[str, Millis]) -> None:
        self._redis.zadd(keys.ended(portal_id, self._kind), {**as_if_ended_at}, xx=True)

    def remove(self, logs: Iterable[tuple[str, str]]) -> None:
        """Each is given as its portal's id and its own."""
        pipe = pipeline(self._redis)
        for portal_id, log_id in logs:
            pipe.zrem(keys.ended(portal_id, self._kind), log_id)
        pipe.execute()

    def clear(self, portal_id: str) -> None:
        self._redis.delete(keys.ended(portal_id, self._kind))
