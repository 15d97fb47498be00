"""The event store on Redis: one Stream for each log, with the version as entry id."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any, Generic

from redis import Redis
from redis.exceptions import ConnectionError, ResponseError

from service.eventsourcing.aggregate import H
from service.eventsourcing.chain import E, Entry
from service.eventsourcing.errors import UnreadableLog
from service.eventsourcing.event_store import Append, IdempotencyKey, KeyUse, Page
from service.runtime.process_log import fields, log
from service.store import keys
from service.store.client.connection import STORE_ERRORS, pipeline
from service.store.client.script import Script
from service.store.logs.endings import EndedLogs
from service.store.logs.loose_ends import LooseEnds
from service.store.logs.paging import in_pages
from service.store.logs.schedule import SWEEP, Schedule, Work
from service.store.logs.tombstones import Tombstones
from service.times import DAY

_APPEND = Script("append")


class RedisEventStore(Generic[H, E]):
    """The logs of one kind of aggregate. `kind` sets its keys apart; games have none."""

    def __init__(
        self,
        redis: Redis,
        encode: Callable[[Entry[E], H], bytes],
        decode: Callable[[int, bytes, bytes], tuple[Entry[E], H | None]],
        kind: str = "",
    ) -> None:
        self._redis, self._encode, self._decode, self._kind = redis, encode, decode, kind
        #: When each live aggregate next needs a worker.
        self.due = Schedule(redis, [keys.due(tag, kind) for tag in keys.PARTITIONS])
        #: The appends that subscribers may not have been told of.
        self.outbox = Schedule(redis, [keys.outbox(tag, kind) for tag in keys.PARTITIONS])
        #: What an ended log's way out of Redis needs: its wait, what holds it, and what it leaves.
        self.endings, self.loose_ends = EndedLogs(redis, kind), LooseEnds(redis, kind)
        self.tombstones = Tombstones(redis, kind)

    def pages(self, id: str, first: int, last: int | None) -> Iterator[Page[H, E]]:
        return in_pages(self.read, id, first, last)

    def read(self, id: str, first: int = 1, last: int | None = None) -> Page[H, E]:
        try:
            rows: Any = self._redis.xrange(keys.log(id, self._kind), first, last or "+")
        except ResponseError as error:
            if str(error).startswith("WRONGTYPE"):
                raise UnreadableLog(1) from None
            raise
        header, entries = None, []
        for entry_id, stored in rows:
            entry, found = self._decoded(entry_id, stored)
            header = header or found
            entries.append(entry)
        return header, entries

    def last_entries(self, ids: Sequence[str]) -> dict[str, Entry[E]]:
        """Of those logs that exist and whose last entry can be read."""
        pipe, found = pipeline(self._redis), {}
        for id in ids:
            pipe.xrevrange(keys.log(id, self._kind), count=1)
        for id, rows in zip(ids, pipe.execute(raise_on_error=False), strict=True):
            if rows and not isinstance(rows, Exception):
                with suppress(UnreadableLog):
                    found[id], _ = self._decoded(*rows[0])
        return found

    def append(self, append: Append[H, E]) -> bool:
        script_keys, args = self._script_input(append)
        try:
            return bool(_APPEND(self._redis, script_keys, args))
        except ConnectionError:
            # The head check makes a second try safe. If it fails, the first may have landed.
            return bool(_APPEND(self._redis, script_keys, args)) or self._holds(append)

    def key_use(self, id: str, key: IdempotencyKey) -> KeyUse | None:
        stored: Any = self._redis.get(keys.key_use(id, key.scope))
        if stored is None:
            return None
        fingerprint, version = stored.decode().split()
        return KeyUse(fingerprint, int(version))

    def use_key(self, id: str, key: IdempotencyKey, version: int) -> bool:
        """As `append.lua` does, for a log that is no longer here. False if it has been used."""
        use = f"{key.fingerprint} {version}"
        return bool(self._redis.set(keys.key_use(id, key.scope), use, px=DAY, nx=True))

    def exists(self, id: str) -> bool:
        return bool(self._redis.exists(keys.log(id, self._kind)))

    def ids(self, prefix: str = "") -> Iterator[str]:
        for key in self._redis.scan_iter(match=keys.all_logs(self._kind, prefix), count=1000):
            yield key.decode().rpartition(":")[2]

    def settle_outbox(self, id: str, version: int) -> None:
        self.outbox.settle([Work(id, version)])

    def report_unreadable(self, id: str, version: int) -> None:
        with suppress(*STORE_ERRORS):  # The reader's own error is the one to raise.
            if self._redis.hset(keys.UNREADABLE, id, str(version)):
                log.error("A log cannot be read", extra=fields(game_id=id, version=version))

    def unreadable(self) -> list[str]:
        """The ids of the logs, of any kind, that have been reported and are not yet repaired."""
        ids: Any = self._redis.hkeys(keys.UNREADABLE)
        return sorted(id.decode() for id in ids)

    def note_repaired(self, id: str) -> None:
        self._redis.hdel(keys.UNREADABLE, id)

    def _decoded(self, entry_id: bytes, stored: dict[bytes, bytes]) -> tuple[Entry[E], H | None]:
        version = int(entry_id.partition(b"-")[0])
        try:
            return self._decode(version, stored[b"hash"], stored[b"event"])
        except (ValueError, LookupError, TypeError, AttributeError, OverflowError):
            raise UnreadableLog(version) from None

    def _holds(self, append: Append[H, E]) -> bool:
        if not append.entries:
            return False
        last = append.entries[-1]
        _, stored = self.read(append.id, last.version, last.version)
        return [entry.hash for entry in stored] == [last.hash]

    def _script_input(self, append: Append[H, E]) -> tuple[list[str], list[str | bytes | int]]:
        id, entries, key, kind = append.id, append.entries, append.key, self._kind
        tag = keys.partition(id)
        due = keys.due(tag, kind)
        script_keys = [keys.log(id, kind), due, keys.tries(due), keys.outbox(tag, kind)]
        script_keys.append(keys.gone(id))
        if key:
            script_keys.append(keys.key_use(id, key.scope))
        # Workers find later work in their next sweep, so only what is due sooner wakes them.
        # A dispatcher takes whatever wakes it for a game's turn, so no other kind may.
        is_soon = append.due_at is not None and append.due_at < append.now + 2 * SWEEP
        args: list[str | bytes | int] = [
            id,
            append.head_version,
            bytes.fromhex(append.head_hash) if append.head_version else "",
            append.due_at or "",
            append.outbox_at or "",
            f"{key.fingerprint} {append.head_version + len(entries)}" if key else "",
            f"{id} {entries[-1].hash}" if entries else "",
            f"{due} {append.due_at}" if is_soon and not kind else "",
        ]
        for entry in entries:
            args += bytes.fromhex(entry.hash), self._encode(entry, append.header)
        return script_keys, args
