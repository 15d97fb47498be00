"""The feed: one order of logs that ended or were deleted, and of erased players. It holds ids only.

Projections read its copy in SQL. With an archive, that copy is the lasting one, and a fact leaves
Redis once it is there. Without one, every fact stays here.
"""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

import msgspec
from redis import Redis

from service.store import keys
from service.store.client.confirming import confirm
from service.store.client.script import Script
from service.store.logs.kinds import LogKind
from service.times import Millis

#: Deleting games is how a full Redis is freed, and a deletion starts with a fact.
_NOTE = Script("note_facts", even_if_full=True)
_NOTE_OLD = Script("note_old_facts", even_if_full=True)

_POSITIONS_PER_MILLISECOND = 1000


class Fact(msgspec.Struct, frozen=True, array_like=True, omit_defaults=True):
    #: `repaired` is for an ended log that could not be read for a while.
    kind: Literal["ended", "repaired", "deleted", "erased"]
    portal_id: str
    #: The log's id, or the erased player's.
    subject: str
    #: The hash of the log's last event.
    hash: str = ""
    #: Why the log was deleted.
    cause: str | None = None
    #: When it was noted. Left out, it follows from the position.
    at: Millis = 0
    #: The place that release 1.1 or 1.0 gave the game in its portal's results.
    old_cursor: int | None = None
    log_kind: LogKind = "game"


class Noted(NamedTuple):
    position: int
    fact: Fact

    @property
    def at(self) -> Millis:
        return self.fact.at or self.position // _POSITIONS_PER_MILLISECOND


_encode, _decode = msgspec.json.encode, msgspec.json.Decoder(Fact).decode


class Feed:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def note(self, facts: Iterable[Fact], now: Millis) -> Millis:
        """It is safe to repeat. No fact that is noted later is dated before the time returned."""
        earliest = now * _POSITIONS_PER_MILLISECOND
        last = _NOTE(self._redis, [keys.FEED, keys.FEED_END], [earliest, *map(_encode, facts)])
        return int(last) // _POSITIONS_PER_MILLISECOND

    def note_old(self, facts: Sequence[Fact]) -> None:
        _NOTE_OLD(self._redis, [keys.FEED], [*map(_encode, facts)])

    def end(self) -> int:
        """Whatever is noted from now on has a higher position."""
        stored: Any = self._redis.get(keys.FEED_END)
        return int(stored or 0)

    def starting_at(self, position: int, limit: int) -> list[Noted]:
        rows: Any = self._redis.zrangebyscore(keys.FEED, position, "+inf", 0, limit, True)
        return [Noted(int(position), _decode(fact)) for fact, position in rows]

    def wait_for_a_replica(self) -> None:
        """Before facts are copied: a signed ledger cannot drop one that a failover has lost."""
        confirm(self._redis)

    def remove(self, noted: Iterable[Noted]) -> None:
        self._redis.zrem(keys.FEED, *(_encode(fact) for _, fact in noted))
