"""Bans and erasure. Each step is safe to repeat, so a retry finishes the job.

A removal marks the player and then reads their list of games. A join is filed in that list, and
then `Evictions` reads the mark. Whichever comes second sees the other, so no seat is missed.
"""

from contextlib import suppress

from service.application.errors import NoSuchGame
from service.application.games.queries import live_tables_of
from service.application.services import Services
from service.application.tournaments.taking_part import remove_from_tournaments
from service.archive.errors import ArchiveUnavailable
from service.eventsourcing.errors import UnreadableLog
from service.game import Command, Event, Forfeit, Joined, Leave
from service.game.table import Table
from service.store.people.players import Player
from service.times import SECOND, Millis

#: A worker that was archiving one of an erased player's games has finished after this long.
_LONGEST_ARCHIVING: Millis = 120 * SECOND


def ban(rami: Services, player_id: str) -> None:
    rami.store.players.set_banned(player_id, True)
    remove_from_tournaments(rami, player_id)
    _vacate_seats(rami, player_id)


def erase(rami: Services, player: Player) -> None:
    """Logs keep the player's id, which then leads to no one."""
    rami.store.players.mark_leaving(player.id)
    remove_from_tournaments(rami, player.id)
    _vacate_seats(rami, player.id)
    if rami.store.pairing.archive_id():
        rami.store.stats.note_erased(player.id, rami.store.clock.now())
    rami.store.players.erase(player.id)
    rami.store.scrubbing.request()
    with suppress(ArchiveUnavailable):
        _erase_from_the_archive(rami, [player.id])


def finish_erasures(rami: Services) -> bool:
    """Erase again from the archive: it may have been down, or have been given a game since."""
    stats = rami.store.stats
    if player_ids := stats.erased(by=rami.store.clock.now() - _LONGEST_ARCHIVING, limit=100):
        _erase_from_the_archive(rami, player_ids)
        stats.settle_erased(player_ids)
    return bool(player_ids)


def _erase_from_the_archive(rami: Services, player_ids: list[str]) -> None:
    if archive := rami.archive:
        archive.stats.erase(player_ids)


class Evictions:
    """Takes back a seat that somebody took just as they were banned or erased."""

    def __init__(self, rami: Services) -> None:
        self._rami = rami

    def wants(self, table: Table, event: Event) -> bool:
        return isinstance(event, Joined) and event.player_id is not None

    def apply(self, table: Table) -> None:
        if not table.game.result:
            for player_id in self._rami.store.players.may_not_sit(table.player_ids):
                _vacate(self._rami, table.id, player_id)


def _vacate_seats(rami: Services, player_id: str) -> None:
    for table in live_tables_of(rami, player_id):
        _vacate(rami, table.id, player_id)


def _vacate(rami: Services, game_id: str, player_id: str) -> None:
    def choose(table: Table) -> list[Command]:
        game, seat = table.game, table.game.seat_of(player_id)
        if seat is None or game.result or game.seats[seat].out:
            return []
        return [Leave(seat) if game.status == "waiting" else Forfeit(seat, "removed")]

    # An unreadable log is in the outbox, which runs `Evictions` once it has been repaired.
    with suppress(NoSuchGame, UnreadableLog):
        rami.tables.change(game_id, choose)
