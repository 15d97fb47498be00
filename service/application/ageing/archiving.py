"""Moving ended logs from Redis to the archive. Every step is safe to repeat, by any worker."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, get_args

from more_itertools import chunked

from service.application.ageing import departure
from service.application.ageing.endings import FeedNotes
from service.application.errors import NotFound
from service.application.services import Services
from service.archive.logs import ArchivedLogs
from service.archive.repository import AnyRepository
from service.eventsourcing.chain import Entry
from service.eventsourcing.errors import UnreadableLog
from service.runtime import process_log
from service.store.client.confirming import confirm
from service.store.logs.kinds import AnyLog
from service.store.logs.tombstones import Fate

#: Logs in one transaction.
BATCH = 100

Whole = tuple[AnyLog, list[Entry[Any]]]


def move(rami: Services, repository: AnyRepository, logs: Sequence[Whole]) -> None:
    """They must have ended, and have no loose ends. With no archive, they stay."""
    if (archived := repository.logs.archived) is None:
        return
    if batch := [(log, packed) for log, whole in logs if (packed := _packed(archived, log, whole))]:
        if rami.store.upgrade.steps_left():
            # An older release noted no end on the feed, and the upgrade replays only Redis's logs.
            for log, _ in batch:
                FeedNotes(rami.store, repository.logs).apply(log)
        confirm(rami.store.redis)  # Or a failover could bring an archived game back to life.
        _leave_redis(rami, repository, archived, [log for log, _ in batch], archived.add(batch))


def load_all(repository: AnyRepository, ids: Iterable[str]) -> list[Whole]:
    """Without those that are missing or unreadable. They push no live log out of the cache."""
    logs = []
    for id in ids:
        with suppress(NotFound, UnreadableLog):
            logs.append(repository.load_whole(id))
    return logs


def reconcile(rami: Services) -> Iterator[None]:
    """A Redis that went back in time may hold logs that the archive has had since, or deleted."""
    for repository in rami.repositories:
        if archived := repository.logs.archived:
            for ids in chunked(repository.logs.in_redis.ids(), BATCH):
                fates = archived.confirmed_fates(ids)
                logs = [log for log, _ in load_all(repository, fates)]
                _leave_redis(rami, repository, archived, logs, fates)
                yield


def _leave_redis(
    rami: Services,
    repository: AnyRepository,
    archived: ArchivedLogs,
    logs: Sequence[AnyLog],
    fates: Mapping[str, Fate],
) -> None:
    # A rematch deleted before there was an archive has only a tombstone, soon to expire.
    rematches = departure.rematch_ids(logs)
    traces = zip(rematches, rami.store.tombstones.traces(rematches), strict=True)
    if deleted := [id for id, trace in traces if trace.fate == "deleted"]:
        archived.delete(deleted)
    for fate in get_args(Fate):
        theirs = [log for log in logs if fates[log.id] == fate]
        departure.place_tombstones(rami, repository, theirs, fate)
    departure.remove(repository, logs)


def _packed(archived: ArchivedLogs, log: AnyLog, entries: Sequence[Entry[Any]]) -> bytes | None:
    """Unpacked once here, since the copy in Redis is about to go."""
    packed = archived.packing.pack(log.header, entries)
    with suppress(UnreadableLog):
        if archived.packing.unpack(log.id, packed, log.hash)[0] == log.header:
            return packed
    extra = process_log.fields(game_id=log.id)
    process_log.log.error("A log whose chain is broken stays in Redis", extra=extra)
    return None
