"""The event store of games, and of tournaments: Redis, and behind it the archive.

A log only ever moves from Redis to the archive, and is in both for a moment. So whoever looks in
Redis first and in the archive second cannot miss it.
"""

from collections.abc import Iterator
from typing import Any, Generic

from service import ids
from service.archive import Archive
from service.archive.errors import ArchiveUnavailable, WrongArchive
from service.archive.logs import ArchivedLogs
from service.archive.opening import MISSING
from service.archive.packing import Log
from service.eventsourcing.aggregate import H
from service.eventsourcing.chain import E
from service.eventsourcing.event_store import Append, IdempotencyKey, KeyUse, Page
from service.game import Event
from service.game.table import Header
from service.store import Store
from service.store.logs.event_store import RedisEventStore
from service.store.logs.kinds import LogKind
from service.store.logs.paging import in_pages


class Logs(Generic[H, E]):
    def __init__(self, kind: LogKind, store: Store, archive: Archive | None) -> None:
        self.kind, self._store, self._archive = kind, store, archive
        self.has_archive = archive is not None
        self.in_redis: RedisEventStore[Any, Any] = (
            store.logs if kind == "game" else store.tournament_logs
        )

    @property
    def archive(self) -> Archive | None:
        """Raises if another process has given the store an archive since this one started."""
        if self._archive is None and self._store.pairing.archive_id():
            raise WrongArchive(MISSING)
        return self._archive

    @property
    def archived(self) -> ArchivedLogs | None:
        if (archive := self.archive) is None:
            return None
        return archive.games if self.kind == "game" else archive.tournaments

    def pages(self, id: str, first: int, last: int | None) -> Iterator[Page[H, E]]:
        return in_pages(self._read, id, first, last)

    def append(self, append: Append[H, E]) -> bool:
        if not append.head_version and self._has_been_used(append.id, append.header):
            return False
        return self.in_redis.append(append) or self._append_nothing_to_the_archive(append)

    def key_use(self, id: str, key: IdempotencyKey) -> KeyUse | None:
        return self.in_redis.key_use(id, key)

    def exists(self, id: str) -> bool:
        return self.in_redis.exists(id) or self._is_archived(id)

    def settle_outbox(self, id: str, version: int) -> None:
        self.in_redis.settle_outbox(id, version)

    def report_unreadable(self, id: str, version: int) -> None:
        self.in_redis.report_unreadable(id, version)

    def _read(self, id: str, first: int, last: int) -> Page[H, E]:
        header, entries = self.in_redis.read(id, first, last)
        if entries or (first > 1 and self.in_redis.exists(id)) or not (log := self._unpacked(id)):
            return header, entries
        return log[0] if first == 1 else None, log[1][first - 1 : last]

    def _unpacked(self, id: str) -> Log[H, E] | None:
        return archived.log_of(id) if ids.is_id(id) and (archived := self.archived) else None

    def _is_archived(self, id: str) -> bool:
        archived = self.archived
        return archived is not None and archived.fates([id]).get(id) == "archived"

    def _has_been_used(self, id: str, header: H) -> bool:
        """Only an idempotency key leads back to a random id, and a tombstone outlasts the key."""
        return False

    def _append_nothing_to_the_archive(self, append: Append[H, E]) -> bool:
        """An archived log takes no events, but a rematch or a retry still uses up a key on it."""
        if append.entries or self.in_redis.exists(append.id):
            return False
        if not (log := self._unpacked(append.id)) or log[1][-1].hash != append.head_hash:
            return False
        key = append.key
        return key is None or self.in_redis.use_key(append.id, key, append.head_version)


class GameLogs(Logs[Header, Event]):
    """Some games' ids follow from something else, such as the game that they are a rematch of."""

    def rematch_exists(self, game_id: str, rematch_id: str) -> bool:
        """While a game is in Redis, so is its rematch or that one's tombstone."""
        rematch, game = self._store.tombstones.traces([rematch_id, game_id])
        if rematch.has_log or rematch.fate:
            return rematch.fate != "deleted"
        may_have_none = not game.has_log or (self.has_archive and self._ended_under_1_0(game_id))
        return may_have_none and self._is_archived(rematch_id)

    def _ended_under_1_0(self, id: str) -> bool:
        """That release did not record which games are rematches, so their tombstones expire."""
        if not (upgraded_at := self._store.upgrade.upgraded_at()):
            return False
        return any(last.at < upgraded_at for last in self._store.logs.last_entries([id]).values())

    def _has_been_used(self, id: str, header: Header) -> bool:
        """An id that was not drawn just now may be that of a game whose tombstone has expired."""
        if not (header.rematch_of or header.quick_play or header.tournament_id):
            return False
        try:
            return (archive := self.archive) is not None and id in archive.games.fates([id])
        except ArchiveUnavailable:
            if header.rematch_of and not self.in_redis.exists(header.rematch_of):
                raise
            return False  # Play goes on. Whatever led here is recent, so any tombstone stands.
