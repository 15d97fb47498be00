"""Going through every log again, to make all that follows from it. No log is changed.

Upgrades, restores and `rami rebuild` all do it this way, and games can go on meanwhile.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from typing import Any

from more_itertools import chunked

from service.application.ageing import archiving
from service.application.ageing.endings import FeedNotes
from service.application.errors import NotFound
from service.application.lobby.invites import Invites
from service.application.services import Services
from service.application.tournaments.listing import TournamentLists
from service.archive.repository import AnyRepository
from service.eventsourcing.errors import UnreadableLog
from service.eventsourcing.subscriber import Subscriber
from service.store.logs.event_store import RedisEventStore
from service.store.logs.feed import Fact
from service.store.logs.kinds import portal_of


def logs_in_redis(rami: Services, prefix: str = "") -> Iterator[tuple[AnyRepository, str]]:
    """Those whose ids start so."""
    for repository in rami.repositories:
        yield from ((repository, id) for id in _oldest_first(repository.logs.in_redis, prefix))


def replay_log(repository: AnyRepository, id: str) -> None:
    """Set its due work again, and tell every subscriber as the outbox would."""
    with suppress(UnreadableLog, NotFound):
        repository.publish(id, repository.touch(id).version)


def replay(rami: Services) -> Iterator[tuple[AnyRepository, str]]:
    """Gives each log once it is done. Redis loses its copy of any that the archive has had."""
    for _ in archiving.reconcile(rami):
        pass
    # What else follows from a log had been done before it was archived.
    codes: list[Subscriber[Any]] = [Invites(rami.store), TournamentLists(rami)]
    for repository, keeper_of_codes in zip(rami.repositories, codes, strict=True):
        for ids in archived.ids() if (archived := repository.logs.archived) else ():
            for log in filter(None, map(repository.find, ids)):
                keeper_of_codes.apply(log)
                FeedNotes(rami.store, repository.logs).apply(log)
            rami.read_side.copy_the_feed()
            yield from ((repository, id) for id in ids)
    for repository, id in logs_in_redis(rami):
        replay_log(repository, id)
        yield repository, id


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


def _oldest_first(logs: RedisEventStore[Any, Any], prefix: str) -> Iterator[str]:
    """By last event, so that a feed which was lost comes back in order. Sorted on disk."""
    with closing(sqlite3.connect("")) as scratch:
        scratch.execute("CREATE TABLE logs (id TEXT PRIMARY KEY, at INTEGER)")
        for ids in chunked(logs.ids(prefix), 500):
            lasts = logs.last_entries(ids)
            rows = ((id, lasts[id].at if id in lasts else 0) for id in ids)
            scratch.executemany("INSERT OR IGNORE INTO logs VALUES (?, ?)", rows)
        yield from (id for (id,) in scratch.execute("SELECT id FROM logs ORDER BY at, id"))
