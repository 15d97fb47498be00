"""Making every projection and all due work again from the logs, while games go on."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import partial
from typing import NamedTuple

from service.application.errors import NoSuchGame
from service.application.services import Services
from service.audit.verify import verify_log
from service.eventsourcing.errors import UnreadableLog
from service.eventsourcing.projection import Projection
from service.game.table import Table
from service.projections import projections


class Outcome(NamedTuple):
    game_id: str
    #: Why the log does not verify. It names no card.
    fault: str | None


def resettable(rami: Services) -> dict[str, Projection[Table]]:
    return {p.name: p for p in projections(rami.store) if isinstance(p, Projection)}


def reset(rami: Services, name: str) -> None:
    """The first half of a repair. `rebuild` is the second."""
    resettable(rami)[name].reset(partial(_find, rami))


def rebuild(rami: Services) -> Iterator[Outcome]:
    """Verify every log and apply it to every projection. No log is changed."""
    everything = projections(rami.store)
    for game_id in _oldest_first(rami):
        # A log that is wrong but can still be folded is applied, so that it can be looked into.
        with suppress(UnreadableLog, NoSuchGame):
            table = rami.tables.touch(game_id)
            for projection in everything:
                projection.apply(table)
        with suppress(NoSuchGame):
            yield Outcome(game_id, _fault_in(rami, game_id))


def _oldest_first(rami: Services) -> Iterator[str]:
    """By last event, so that a lost results feed comes back in its order. Sorted on disk."""
    with closing(sqlite3.connect("")) as scratch:
        scratch.execute("CREATE TABLE games (id TEXT PRIMARY KEY, at INTEGER)")
        for game_id in rami.tables.store.ids():
            at = table.at if (table := _find(rami, game_id)) else 0
            scratch.execute("INSERT OR IGNORE INTO games VALUES (?, ?)", (game_id, at))
        for (game_id,) in scratch.execute("SELECT id FROM games ORDER BY at, id"):
            yield game_id


def _find(rami: Services, game_id: str) -> Table | None:
    with suppress(UnreadableLog, NoSuchGame):
        return rami.tables.load(game_id)
    return None


def _fault_in(rami: Services, game_id: str) -> str | None:
    try:
        table = rami.tables.load(game_id)
        entries = rami.tables.entries(table)
    except UnreadableLog as error:
        return f"Event {error.version} cannot be read."
    if finding := verify_log(game_id, table.header.seed, entries):
        return f"Event {finding.version}: {finding.summary}"
    if table.game.origin != table.header.origin:
        return "Event 1: The log is filed under another portal, group or creator than it records."
    return None
