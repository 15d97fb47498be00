"""Moving ended games from Redis to the archive. Every step is safe to repeat, by any worker."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import get_args

from service.application.ageing import leaving
from service.application.errors import NoSuchGame
from service.application.lobby.making import rematch_id
from service.application.services import Services
from service.archive import Archive
from service.archive.filing import Filing
from service.archive.games import Packed
from service.archive.packing import pack, unpack
from service.eventsourcing.chain import Entry
from service.eventsourcing.errors import UnreadableLog
from service.game import Event
from service.game.table import Table
from service.projections.forgetting import ids_by_portal
from service.projections.lists import shelves_of
from service.projections.stats import seats_at, tallies_of
from service.runtime.process_log import fields, log
from service.store.logs.tombstones import Fate, Trace
from service.store.people.portals import PUBLIC_PORTAL

#: Games in one transaction.
BATCH = 100

Whole = tuple[Table, list[Entry[Event]]]


def move(rami: Services, archive: Archive, games: Sequence[Whole]) -> None:
    """They must have ended, and have no loose ends."""
    tables = [table for table, _ in games]
    positions = _result_positions(rami, tables)
    batch = [
        Packed(filing, packed, positions.get(whole[0].id))
        for whole, filing in zip(games, filings_of(rami, tables), strict=True)
        if (packed := _packed(*whole))
    ]
    if tables := [packed.filing.table for packed in batch]:
        rami.store.stats.mark_as_moving(seats_at(tables))
        _leave_redis(rami, archive, tables, archive.games.add(batch))


def filings_of(rami: Services, tables: Sequence[Table]) -> list[Filing]:
    """Erased players get no statistics."""
    present = rami.store.players.present({id for table in tables for id in table.player_ids})
    filings = []
    for table in tables:
        tallies = {id: tally for id, tally in tallies_of(table).items() if id in present}
        filings.append(Filing(table, shelves_of(table), tallies))
    return filings


def load_all(rami: Services, game_ids: Iterable[str]) -> list[Whole]:
    """Without those that are missing or unreadable."""
    games = []
    for game_id in game_ids:
        with suppress(NoSuchGame, UnreadableLog):
            games.append(rami.tables.load_whole(game_id))
    return games


def reconcile(rami: Services, archive: Archive) -> Iterator[list[str]]:
    """Remove from Redis what the archive holds or has deleted. Yields the rest, in batches."""
    for portal_id in rami.store.portals.ids():
        rami.store.results.note_removed_up_to(portal_id, archive.results.last_position(portal_id))
    in_redis = rami.store.logs.ids()
    while game_ids := sorted({*islice(in_redis, BATCH)}):
        fates = archive.games.fates(game_ids)
        _leave_redis(rami, archive, [table for table, _ in load_all(rami, fates)], fates)
        yield [game_id for game_id in game_ids if game_id not in fates]


def _leave_redis(
    rami: Services, archive: Archive, tables: Sequence[Table], fates: Mapping[str, Fate]
) -> None:
    # A rematch that was deleted before there was an archive has only a mark, which may now expire.
    rematches = [rematch_id(table.id) for table in tables]
    traces = zip(rematches, rami.store.departures.traces(rematches), strict=True)
    if deleted := [id for id, trace in traces if trace.fate == "deleted"]:
        archive.games.note_deleted(deleted)
    for fate in get_args(Fate):
        leaving.mark(rami, [table for table in tables if fates[table.id] == fate], fate)
    leaving.remove(rami, tables)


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
