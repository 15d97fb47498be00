"""Making every projection and all due work again from the games' logs, while games go on."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from service import ids
from service.application.ageing import archiving
from service.application.ageing.leaving import Stragglers
from service.application.errors import NoSuchGame
from service.application.services import Services
from service.archive import Archive
from service.archive.filing import Filing
from service.audit.verify import verify_log
from service.eventsourcing.chain import Entry
from service.eventsourcing.errors import UnreadableLog
from service.eventsourcing.projection import Projection
from service.game import Event
from service.game.table import Table
from service.projections import projections
from service.projections.invites import Invites
from service.projections.lists import Lists
from service.projections.stats import Stats


class Outcome(NamedTuple):
    game_id: str
    #: Why the log does not verify. It names no card.
    fault: str | None


def resettable(rami: Services) -> dict[str, Projection[Any]]:
    return {p.name: p for p in projections(rami.store) if isinstance(p, Projection)}


def reset(rami: Services, name: str) -> None:
    """The first half of a repair. `rebuild` is the second."""
    # An invite code stays in Redis after its game has moved to the archive.
    find = partial(_find if name == Invites.name else _find_in_redis, rami)
    resettable(rami)[name].reset(find)
    if archive := rami.archive:
        if name == Lists.name:
            archive.listings.sweep(partial(_filing, rami))
        elif name == Stats.name:
            archive.stats.sweep(partial(_filing, rami))


def rebuild(rami: Services, *, archived: bool = True) -> Iterator[Outcome]:
    """Verify every log and apply it to every projection.

    No log is changed, but Redis loses its copy of any game that the archive holds or has deleted.
    """
    if archive := rami.archive:
        for _ in archiving.reconcile(rami, archive):
            pass
    yield from _rebuild_redis(rami)
    if archive and archived:
        yield from _rebuild_the_archive(rami, archive)


def _rebuild_redis(rami: Services) -> Iterator[Outcome]:
    everything = [*projections(rami.store), Stragglers(rami)]
    for game_id in _oldest_first(rami):
        if not rami.tables.logs.is_in_redis(game_id):
            continue
        # A log that is wrong but can still be folded is applied, so that it can be looked into.
        with suppress(UnreadableLog, NoSuchGame):
            table = rami.tables.touch(game_id)
            for projection in everything:
                projection.apply(table)
        try:
            yield Outcome(game_id, _fault_in(*rami.tables.load_whole(game_id)))
        except UnreadableLog as error:
            yield Outcome(game_id, f"Event {error.version} cannot be read.")
        except NoSuchGame:
            pass


def _rebuild_the_archive(rami: Services, archive: Archive) -> Iterator[Outcome]:
    all_ids, invites = archive.games.ids(), Invites(rami.store)
    while game_ids := list(islice(all_ids, archiving.BATCH)):
        games = []
        for game_id in game_ids:
            try:
                games.append(rami.tables.load_whole(game_id))
            except UnreadableLog:
                yield Outcome(game_id, "Its archived log is damaged.")
            except NoSuchGame:
                pass
        archive.games.refile(archiving.filings_of(rami, [table for table, _ in games]))
        for table, entries in games:
            invites.apply(table)
            yield Outcome(table.id, _fault_in(table, entries))
    archive.stats.add_up_again()


def _oldest_first(rami: Services) -> Iterator[str]:
    """By last event, so that a lost results feed comes back in its order. Sorted on disk."""
    with closing(sqlite3.connect("")) as scratch:
        scratch.execute("CREATE TABLE games (id TEXT PRIMARY KEY, at INTEGER)")
        for game_id in rami.store.logs.ids():
            at = table.at if (table := _find(rami, game_id)) else 0
            scratch.execute("INSERT OR IGNORE INTO games VALUES (?, ?)", (game_id, at))
        for (game_id,) in scratch.execute("SELECT id FROM games ORDER BY at, id"):
            yield game_id


def _find(rami: Services, game_id: str) -> Table | None:
    with suppress(UnreadableLog, NoSuchGame):
        return rami.tables.load(game_id) if ids.is_id(game_id) else None
    return None


def _find_in_redis(rami: Services, game_id: str) -> Table | None:
    return _find(rami, game_id) if rami.tables.logs.is_in_redis(game_id) else None


def _filing(rami: Services, game_id: str) -> Filing | None:
    tables = [table for table, _ in archiving.load_all(rami, [game_id])]
    return next(iter(archiving.filings_of(rami, tables)), None)


def _fault_in(table: Table, entries: Sequence[Entry[Event]]) -> str | None:
    if finding := verify_log(table.id, table.header.seed, entries):
        return f"Event {finding.version}: {finding.summary}"
    if table.game.origin != table.header.origin:
        return "Event 1: The log is filed under another portal, group or creator than it records."
    return None
