"""Moving ended games from Redis to the archive. Every step is safe to repeat, by any worker."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import get_args

from more_itertools import chunked

from service.application.ageing import departure
from service.application.errors import NoSuchGame
from service.application.lobby.rematches import rematch_id
from service.application.services import Services
from service.archive import Archive
from service.archive.packing import pack, unpack
from service.eventsourcing.chain import Entry
from service.eventsourcing.errors import UnreadableLog
from service.game import Event
from service.game.table import Table
from service.runtime.process_log import fields, log
from service.store.client.confirming import confirm
from service.store.logs.tombstones import Fate

#: Games in one transaction.
BATCH = 100

Whole = tuple[Table, list[Entry[Event]]]


def move(rami: Services, archive: Archive, games: Sequence[Whole]) -> None:
    """They must have ended, and have no loose ends."""
    if batch := [(table, packed) for table, log in games if (packed := _packed(table, log))]:
        confirm(rami.store.redis)  # Or a failover could bring an archived game back to life.
        _leave_redis(rami, archive, [table for table, _ in batch], archive.games.add(batch))


def load_all(rami: Services, game_ids: Iterable[str]) -> list[Whole]:
    """Without those that are missing or unreadable. They push no live game out of the cache."""
    games = []
    for game_id in game_ids:
        with suppress(NoSuchGame, UnreadableLog):
            games.append(rami.tables.load_whole(game_id))
    return games


def reconcile(rami: Services) -> Iterator[None]:
    """A Redis that went back in time may hold games that the archive has had since, or deleted."""
    if archive := rami.archive:
        for game_ids in chunked(rami.store.logs.ids(), BATCH):
            fates = archive.games.confirmed_fates(game_ids)
            _leave_redis(rami, archive, [table for table, _ in load_all(rami, fates)], fates)
            yield


def _leave_redis(
    rami: Services, archive: Archive, tables: Sequence[Table], fates: Mapping[str, Fate]
) -> None:
    # A rematch deleted before there was an archive has only a tombstone, soon to expire.
    rematches = [rematch_id(table.id) for table in tables]
    traces = zip(rematches, rami.store.tombstones.traces(rematches), strict=True)
    if deleted := [id for id, trace in traces if trace.fate == "deleted"]:
        archive.games.delete(deleted)
    for fate in get_args(Fate):
        departure.place_tombstones(
            rami, [table for table in tables if fates[table.id] == fate], fate
        )
    departure.remove(rami, tables)


def _packed(table: Table, entries: Sequence[Entry[Event]]) -> bytes | None:
    """Unpacked once here, since the copy in Redis is about to go."""
    packed = pack(table.header, entries)
    with suppress(UnreadableLog):
        if unpack(table.id, packed, table.hash)[0] == table.header:
            return packed
    log.error("A log whose chain is broken stays in Redis", extra=fields(game_id=table.id))
    return None
