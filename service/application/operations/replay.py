"""Going through every log again, to make all that follows from it. No log is changed.

Upgrades, restores and `rami rebuild` all do it this way, and games can go on meanwhile.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from typing import Any, NamedTuple

from more_itertools import chunked, consume

from service.application.ageing import archiving
from service.application.ageing.endings import FeedNotes
from service.application.errors import NotFound
from service.application.lobby.invites import Invites
from service.application.services import Services
from service.application.tournaments.listing import TournamentLists
from service.archive.repository import AnyRepository
from service.eventsourcing.errors import UnreadableLog
from service.eventsourcing.subscriber import Subscriber
from service.game.table import Table
from service.store.logs.event_store import RedisEventStore
from service.store.logs.feed import Fact
from service.store.logs.kinds import AnyLog, LogKind, portal_of
from service.times import Millis


class Log(NamedTuple):
    kind: LogKind
    id: str
    #: The time of its last event, if it is in Redis and that event can be read.
    at: Millis = 0
    is_archived: bool = False

    def repository(self, rami: Services) -> AnyRepository:
        return rami.tables if self.kind == "game" else rami.tournaments


def all_logs(rami: Services) -> Iterator[Log]:
    """The archive's, then Redis's. Redis first loses its copy of any that the archive has had."""
    consume(archiving.reconcile(rami))
    for repository in rami.repositories:
        for ids in archived.ids() if (archived := repository.logs.archived) else ():
            yield from (Log(repository.logs.kind, id, is_archived=True) for id in ids)
    yield from logs_in_redis(rami)


def logs_in_redis(rami: Services, prefix: str = "") -> Iterator[Log]:
    """Those whose ids start so."""
    for repository in rami.repositories:
        for id, at in _oldest_first(repository.logs.in_redis, prefix):
            yield Log(repository.logs.kind, id, at)


def replay(rami: Services, log: Log, loaded: AnyLog | None = None) -> None:
    """Set its due work again, and tell every subscriber as the outbox would."""
    repository = log.repository(rami)
    with suppress(UnreadableLog, NotFound):
        subscribers: list[Subscriber[Any]]
        if log.is_archived:  # What else follows from it had been done before it was archived.
            codes = Invites(rami.store) if log.kind == "game" else TournamentLists(rami)
            subscribers = [codes, FeedNotes(rami.store, repository.logs)]
        elif isinstance(loaded, Table) and loaded.game.result:
            # Nearly every log is one of these. It has no due work, and need not be read again.
            subscribers = repository.subscribers
        else:
            repository.publish(log.id, repository.touch(log.id).version)
            return
        for subscriber in subscribers:
            subscriber.apply(loaded or repository.load(log.id))


def take_up_repaired_logs(rami: Services) -> Iterator[None]:
    """Subscribers and projections have passed them over while they could not be read."""
    store = rami.store
    for id in store.logs.unreadable():
        is_a_game = store.logs.exists(id) or not rami.tournaments.logs.exists(id)
        repository: AnyRepository = rami.tables if is_a_game else rami.tournaments
        with suppress(UnreadableLog):
            with suppress(NotFound):
                whole = repository.load_at(id, None)  # The cache would not show the damage.
                repository.publish(id, whole.version)
                if whole.state.result:
                    now, kind = store.clock.now(), repository.logs.kind
                    fact = Fact("repaired", portal_of(whole), id, whole.hash, at=now, log_kind=kind)
                    store.feed.note([fact], now)
            store.logs.note_repaired(id)
        yield


def _oldest_first(logs: RedisEventStore[Any, Any], prefix: str) -> Iterator[tuple[str, Millis]]:
    """By last event, so that a feed which was lost comes back in order. Sorted on disk."""
    with closing(sqlite3.connect("")) as scratch:
        scratch.execute("CREATE TABLE logs (id TEXT PRIMARY KEY, at INTEGER)")
        for ids in chunked(logs.ids(prefix), 500):
            lasts = logs.last_entries(ids)
            rows = ((id, lasts[id].at if id in lasts else 0) for id in ids)
            scratch.executemany("INSERT OR IGNORE INTO logs VALUES (?, ?)", rows)
        yield from scratch.execute("SELECT id, at FROM logs ORDER BY at, id")
