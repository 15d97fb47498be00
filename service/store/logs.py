"""The games' logs: one Redis Stream each, with the version as entry id."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from msgspec import Struct
from redis import Redis
from redis.exceptions import ConnectionError, RedisError

from service.audit.chain import Entry
from service.game import Millis
from service.store import codec, keys
from service.store.client.script import Script
from service.store.codec import Header

_APPEND = Script("append")


class UnreadableLog(RedisError):
    """A stored entry is not an event that this release knows."""

    def __init__(self, version: int) -> None:
        super().__init__(f"event {version} cannot be read")
        self.version = version


class IdempotencyKey(NamedTuple):
    #: The caller and the key that they sent.
    scope: str
    #: A digest of the request, to tell a retry from a reuse.
    fingerprint: str


class Receipt(NamedTuple):
    """What an idempotency key was used for, and the version that it was answered with."""

    fingerprint: str
    version: int


class Append(Struct, frozen=True):
    game_id: str
    header: Header
    #: The log's last version and hash, as the entries assume them. An empty log is at version 0.
    head_version: int
    head_hash: str
    entries: Sequence[Entry] = ()
    #: When the game next needs a worker, if it is still live.
    due_at: Millis | None = None
    wake_workers: bool = False
    #: When a worker should see to the game's indexes and webhooks, if they change.
    outbox_at: Millis | None = None
    key: IdempotencyKey | None = None


class Logs:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def read(
        self, game_id: str, first: int = 1, last: int | None = None
    ) -> tuple[Header | None, list[Entry]]:
        """Entries `first` to `last`, and the header if they include the first."""
        rows: Any = self._redis.xrange(keys.log(game_id), first, "+" if last is None else last)
        header, entries = None, []
        for entry_id, stored in rows:
            version = int(entry_id.partition(b"-")[0])
            try:
                entry, found = codec.decode(version, stored[b"hash"], stored[b"event"])
            except (ValueError, LookupError, TypeError, AttributeError):
                raise UnreadableLog(version) from None
            header = header or found
            entries.append(entry)
        return header, entries

    def append(self, append: Append) -> bool:
        """False, with nothing written, if the head is not as assumed or the key has a receipt."""
        script_keys, args = _script_input(append)
        try:
            return bool(_APPEND(self._redis, script_keys, args))
        except ConnectionError:
            # The head check makes a second try safe. If it fails, the first may have landed.
            return bool(_APPEND(self._redis, script_keys, args)) or self._holds(append)

    def receipt(self, game_id: str, key: IdempotencyKey) -> Receipt | None:
        stored: Any = self._redis.get(keys.receipt(game_id, key.scope))
        if stored is None:
            return None
        fingerprint, version = stored.decode().split()
        return Receipt(fingerprint, int(version))

    def exists(self, game_id: str) -> bool:
        return bool(self._redis.exists(keys.log(game_id)))

    def game_ids(self) -> Iterator[str]:
        """Every game, in no order, and perhaps some twice."""
        for key in self._redis.scan_iter(match=keys.ALL_LOGS, count=1000):
            yield key.decode().rpartition(":")[2]

    def _holds(self, append: Append) -> bool:
        if not append.entries:
            return False
        last = append.entries[-1]
        _, stored = self.read(append.game_id, last.version, last.version)
        return [entry.hash for entry in stored] == [last.hash]


def _script_input(append: Append) -> tuple[list[str], list[str | bytes | int]]:
    game_id, entries, key = append.game_id, append.entries, append.key
    tag = keys.partition(game_id)
    due = keys.due(tag)
    script_keys = [keys.log(game_id), due, keys.tries(due), keys.outbox(tag)]
    if key:
        script_keys.append(keys.receipt(game_id, key.scope))
    args: list[str | bytes | int] = [
        game_id,
        append.head_version,
        bytes.fromhex(append.head_hash) if append.head_version else "",
        append.due_at or "",
        append.outbox_at or "",
        f"{key.fingerprint} {append.head_version + len(entries)}" if key else "",
        f"{game_id} {entries[-1].hash}" if entries else "",
        f"{due} {append.due_at}" if append.wake_workers else "",
    ]
    for entry in entries:
        args += bytes.fromhex(entry.hash), codec.encode(entry, append.header)
    return script_keys, args
