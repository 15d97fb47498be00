"""A pass over every log in Redis, for games that must leave but are not listed as ended."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from redis.exceptions import OutOfMemoryError

from service.application.ageing import archiving, leaving
from service.application.ageing.archiving import Whole
from service.application.services import Services
from service.archive import Archive
from service.game import Ended
from service.game.table import Table
from service.times import SECOND


def sweep(rami: Services) -> Iterator[None]:
    """A batch at each step.

    A Redis that has been restored may hold games that the archive has had since. And the games of
    release 1.0 are in no list until the backfill, for which a full Redis has no room.
    """
    if archive := rami.archive:
        for game_ids in archiving.reconcile(rami, archive):
            if rami.store.upgrade.slices_left():
                _move_those_due(rami, archive, game_ids)
            yield


def _move_those_due(rami: Services, archive: Archive, game_ids: Sequence[str]) -> None:
    ended_by = rami.store.clock.now() - rami.settings.archive_after_seconds * SECOND
    last_entries = rami.store.logs.last_entries(game_ids).items()
    due = (id for id, last in last_entries if isinstance(last.event, Ended) and last.at <= ended_by)
    games = _settled(rami, archiving.load_all(rami, due))
    # Telling the subscribers can make a webhook due.
    archiving.move(rami, archive, _settled(rami, [game for game in games if _told(rami, game[0])]))


def _settled(rami: Services, games: Sequence[Whole]) -> list[Whole]:
    held = rami.store.loose_ends.of([table for table, _ in games])
    return [game for game in games if game[0].id not in held]


def _told(rami: Services, table: Table) -> bool:
    with suppress(OutOfMemoryError):  # It waits until other games have made room.
        leaving.tell_primary_subscribers(rami, table)
        return True
    return False
