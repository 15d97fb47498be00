"""Each portal's ledger in Redis: its head, its newer entries, and a queue of those to come.

Redis's Lua has no SHA-256, so entries are hashed in Python, and whoever hashes them can lose a
race. A game's last move must not wait on that: it only leaves a note in the queue.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

import msgspec
from redis import Redis

from service.audit.ledger import Cause, LedgerEntry
from service.store import keys
from service.store.client.connection import pipeline
from service.store.client.script import Script
from service.store.people.portals import PUBLIC_PORTAL
from service.times import Millis

_NOTE, _EXTEND, _DATE, _TRIM, _RESET = (
    Script(f"ledger_{name}") for name in ("note", "extend", "date", "trim", "reset")
)
_PAGE = 200


class Head(msgspec.Struct, frozen=True):
    size: int = 0
    #: Empty while there is no entry.
    hash: str = ""
    #: No later entry or checkpoint is dated before this.
    time: Millis = 0
    #: The entries up to this one have left Redis for the archive.
    archived: int = 0
    epoch: int = 1


class Note(NamedTuple):
    at: Millis
    game_id: str
    game_hash: str
    cause: str | None

    @property
    def member(self) -> str:
        return f"{self.game_id} {self.game_hash} {self.cause or ''}"


class Subject(NamedTuple):
    """What an entry is about. A ledger has at most one entry for each."""

    game_id: str
    is_deletion: bool

    @property
    def field(self) -> str:
        return f"{self.game_id} deleted" if self.is_deletion else self.game_id


class _Piece(msgspec.Struct, omit_defaults=True):
    notes: Sequence[Note] = ()
    entries: Sequence[LedgerEntry] = ()
    head: Head | None = None


class Ledgers:
    def __init__(self, redis: Redis) -> None:
        self._redis: Any = redis

    def note(
        self, portal_id: str, game_id: str, game_hash: str, now: Millis, cause: Cause | None = None
    ) -> None:
        """A game has ended or, with a cause, is about to be deleted. It is safe to repeat."""
        if portal_id != PUBLIC_PORTAL:
            subject, note = Subject(game_id, bool(cause)), Note(now, game_id, game_hash, cause)
            _NOTE(self._redis, _keys(portal_id, "queue index"), [subject.field, note.member, now])

    def requeue(self, portal_id: str, notes: Iterable[Note]) -> None:
        if scores := {note.member: note.at for note in notes}:
            self._redis.zadd(keys.ledger(portal_id, "queue"), scores, nx=True)

    def queued(self, portal_id: str, first: int = 0, last: int = _PAGE - 1) -> list[Note]:
        rows = self._redis.zrange(keys.ledger(portal_id, "queue"), first, last, withscores=True)
        return [_note(member, at) for member, at in rows]

    def backlogs(self, portal_ids: Sequence[str]) -> list[tuple[bool, Millis | None]]:
        """For each portal, whether it has notes, and when its oldest entry here was recorded."""
        reads = pipeline(self._redis)
        for portal_id in portal_ids:
            reads.exists(keys.ledger(portal_id, "queue"))
            reads.xrange(keys.ledger(portal_id, "entries"), count=1)
        found = reads.execute()
        return [
            (bool(has_notes), _entry(oldest[0]).recorded_at if oldest else None)
            for has_notes, oldest in zip(found[::2], found[1::2], strict=True)
        ]

    def head(self, portal_id: str) -> Head:
        return _head(self._redis.hgetall(keys.ledger(portal_id, "head")).items())

    def dated_head(self, portal_id: str, now: Millis) -> Head:
        flat = _DATE(self._redis, _keys(portal_id, "head"), [now])
        return _head(zip(flat[::2], flat[1::2], strict=True))

    def entries(self, portal_id: str, after: int, limit: int = _PAGE) -> list[LedgerEntry]:
        """They start later than asked if the first have left for the archive."""
        rows = self._redis.xrange(keys.ledger(portal_id, "entries"), after + 1, "+", limit)
        return list(map(_entry, rows))

    def pages(self, portal_id: str, last: int) -> Iterator[list[LedgerEntry]]:
        """What Redis holds of the entries up to this one."""
        after = 0
        while page := [e for e in self.entries(portal_id, after) if e.sequence <= last]:
            yield page
            after = page[-1].sequence

    def sequences(self, portal_id: str, subjects: Sequence[Subject]) -> dict[Subject, int]:
        found = self._redis.hmget(keys.ledger(portal_id, "index"), [s.field for s in subjects])
        return {subject: int(at) for subject, at in zip(subjects, found, strict=True) if at}

    def extend(
        self, portal_id: str, head: Head, notes: Sequence[Note], entries: Sequence[LedgerEntry]
    ) -> None:
        """Swap notes for the entries that they call for. Does nothing if the head has changed."""
        last = entries[-1] if entries else None
        args: list[Any] = [head.hash, head.time]
        args += (last.sequence, last.hash, last.recorded_at) if last else ("", "", "")
        args += len(notes), *(note.member for note in notes)
        for entry in entries:
            args += entry.sequence, _field(entry), msgspec.json.encode(entry)
        _EXTEND(self._redis, _keys(portal_id, "head entries index queue"), args)

    def trim(self, portal_id: str, head: Head, archived: int) -> None:
        """Let go of one page of the entries up to `archived`."""
        held = self.entries(portal_id, 0)
        gone = [entry for entry in held if entry.sequence <= archived]
        reached = max(head.archived, gone[-1].sequence) if len(gone) == _PAGE else archived
        listed = chain.from_iterable((entry.sequence, _field(entry)) for entry in gone)
        args: list[Any] = [head.archived, reached, *listed]
        _TRIM(self._redis, _keys(portal_id, "head entries index"), args)

    def reset(self, portal_id: str, head: Head, last: LedgerEntry) -> None:
        """Drop every entry, and go on from this one in the archive."""
        args: list[Any] = [head.hash, head.archived, last.sequence, last.hash, last.recorded_at]
        _RESET(self._redis, _keys(portal_id, "head entries index"), args)

    def raise_epoch(self, portal_id: str) -> None:
        self._redis.hset(keys.ledger(portal_id, "head"), "epoch", self.head(portal_id).epoch + 1)

    def copy(self, portal_id: str) -> Iterator[bytes]:
        """For a backup, which must copy the archive afterwards: entries may be moving there."""
        # Notes become entries, so reading the queue before the head misses neither.
        for member, at in self._redis.zscan_iter(keys.ledger(portal_id, "queue")):
            yield msgspec.json.encode(_Piece(notes=[_note(member, at)]))
        head = self.head(portal_id)
        for page in self.pages(portal_id, head.size):
            yield msgspec.json.encode(_Piece(entries=page))
        yield msgspec.json.encode(_Piece(head=head))

    def restore(self, portal_id: str, pieces: Iterable[bytes]) -> None:
        head, entries, index = _keys(portal_id, "head entries index")
        for piece in (msgspec.json.decode(text, type=_Piece) for text in pieces):
            self.requeue(portal_id, piece.notes)
            writes = pipeline(self._redis)
            for entry in piece.entries:
                writes.xadd(entries, {"entry": msgspec.json.encode(entry)}, f"{entry.sequence}-0")
                writes.hset(index, _field(entry), entry.sequence)
            if piece.head:
                writes.hset(head, mapping=msgspec.structs.asdict(piece.head))
            writes.execute()
        self.raise_epoch(portal_id)


def _keys(portal_id: str, parts: str) -> list[str]:
    return [keys.ledger(portal_id, part) for part in parts.split()]


def _entry(row: tuple[bytes, dict[bytes, bytes]]) -> LedgerEntry:
    return msgspec.json.decode(row[1][b"entry"], type=LedgerEntry)


def _field(entry: LedgerEntry) -> str:
    return Subject(entry.game_id, entry.is_deletion).field


def _note(member: bytes, at: float) -> Note:
    game_id, game_hash, cause = member.decode().split(" ")
    return Note(int(at), game_id, game_hash, cause or None)


def _head(fields: Iterable[tuple[bytes, bytes]]) -> Head:
    return msgspec.convert({name.decode(): v.decode() for name, v in fields}, Head, strict=False)
