"""Moving ended games from Redis to the archive. Every step is safe to repeat, by any worker."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import get_args

from redis.exceptions import OutOfMemoryError

from service.application import leaving
from service.application.errors import NoSuchGame
from service.application.services import Services
from service.archive import Archive
from service.archive.filing import Filing
from service.archive.games import Packed
from service.archive.packing import pack, unpack
from service.eventsourcing.chain import Entry
from service.eventsourcing.errors import UnreadableLog
from service.game import Ended, Event
from service.game.table import Table
from service.projections.leaving import ids_by_portal
from service.projections.lists import shelves_of
from service.projections.stats import seats_at, tallies_of
from service.runtime.process_log import fields, log
from service.store.departures import Fate, Trace
from service.store.portals import PUBLIC_PORTAL
from service.times import SECOND

#: Games in one transaction.
BATCH = 100

Whole = tuple[Table, list[Entry[Event]]]


def move(rami: Services, archive: Archive, games: Sequence[Whole]) -> None:
    """They must have ended, and have no loose ends."""
    positions = _result_positions(rami, [table for table, _ in games])
    batch = [
        Packed(filing, packed, positions.get(whole[0].id))
        for whole, filing in zip(games, filings_of(rami, games), strict=True)
        if (packed := _packed(*whole))
    ]
    if tables := [packed.filing.table for packed in batch]:
        rami.store.stats.mark_as_moving(seats_at(tables))
        _leave_redis(rami, tables, archive.games.add(batch))


def filings_of(rami: Services, games: Sequence[Whole]) -> list[Filing]:
    """Erased players get no statistics."""
    present = rami.store.players.present({id for table, _ in games for id in table.player_ids})
    filings = []
    for table, entries in games:
        tallies = {id: tally for id, tally in tallies_of(table, entries).items() if id in present}
        filings.append(Filing(table, shelves_of(table), tallies))
    return filings


def load_all(rami: Services, game_ids: Iterable[str]) -> list[Whole]:
    """Without those that are missing or unreadable."""
    games = []
    for game_id in game_ids:
        with suppress(NoSuchGame, UnreadableLog):
            games.append(rami.tables.load_whole(game_id))
    return games


def sweep(rami: Services) -> Iterator[None]:
    """Go through every log in Redis, a batch at each step, for what the list of endings lacks.

    A full Redis from release 1.0 has no room to make that list. And a Redis that has been restored
    may hold games that the archive has had since.
    """
    if (archive := rami.archive) is None:
        return
    for game_ids in reconcile(rami, archive):
        ended_by = rami.store.clock.now() - rami.settings.archive_after_seconds * SECOND
        last_entries = rami.store.logs.last_entries(game_ids).items()
        due = (id for id, e in last_entries if isinstance(e.event, Ended) and e.at <= ended_by)
        games = load_all(rami, due)
        held = rami.store.loose_ends.of([table for table, _ in games])
        games = [whole for whole in games if whole[0].id not in held and _told(rami, whole[0])]
        held = rami.store.loose_ends.of([table for table, _ in games])
        move(rami, archive, [whole for whole in games if whole[0].id not in held])
        yield


def reconcile(rami: Services, archive: Archive) -> Iterator[list[str]]:
    """Remove from Redis what the archive holds or has deleted. Yields the rest, in batches."""
    for portal_id in rami.store.portals.ids():
        rami.store.results.note_removed_up_to(portal_id, archive.results.last_position(portal_id))
    in_redis = rami.store.logs.ids()
    while game_ids := sorted({*islice(in_redis, BATCH)}):
        fates = archive.games.fates(game_ids)
        _leave_redis(rami, [table for table, _ in load_all(rami, fates)], fates)
        yield [game_id for game_id in game_ids if game_id not in fates]


def _leave_redis(rami: Services, tables: Sequence[Table], fates: Mapping[str, Fate]) -> None:
    for fate in get_args(Fate):
        leaving.mark(rami, [table for table in tables if fates[table.id] == fate], fate)
    leaving.remove(rami, tables)


def _told(rami: Services, table: Table) -> bool:
    with suppress(OutOfMemoryError):  # It waits until other games have made room.
        leaving.tell_primary_subscribers(rami, table)
        return True
    return False


def _packed(table: Table, entries: Sequence[Entry[Event]]) -> bytes | None:
    """Unpacked once here, since the copy in Redis is about to go."""
    packed = pack(table.header, entries)
    with suppress(UnreadableLog):
        if unpack(table.id, packed, table.hash)[0] == table.header:
            return packed
    log.error("A log whose chain is broken stays in Redis", extra=fields(game_id=table.id))
    return None


def _result_positions(rami: Services, tables: Sequence[Table]) -> dict[str, int]:
    feed, positions = rami.store.results, dict[str, int]()
    for portal_id, game_ids in ids_by_portal(tables).items():
        if portal_id != PUBLIC_PORTAL:
            positions |= feed.positions(portal_id, game_ids)
    for table in tables:
        portal_id = table.header.portal_id
        is_missing = portal_id != PUBLIC_PORTAL and table.id not in positions
        if is_missing and rami.store.departures.traces([table.id]) == [Trace(True, None)]:
            feed.add(portal_id, table.id, table.at)  # The feed has lost it.
            positions |= feed.positions(portal_id, [table.id])
    return positions
