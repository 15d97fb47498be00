"""Bans, erasure and changes of group. Each step is safe to repeat, so a retry finishes the job.

A removal flags the player and then reads their list of games. A join is filed in that list, and
then `Evictions` reads the flag. Whichever comes second sees the other, so no seat is missed.
"""

from contextlib import suppress

from service.application.classes.teachers import leave_classes
from service.application.errors import NoSuchGame
from service.application.lists.live import live_tables_of
from service.application.services import Services
from service.application.tournaments.taking_part import (
    leave_the_classs_tournaments,
    remove_from_tournaments,
)
from service.eventsourcing.errors import UnreadableLog
from service.game import Command, Event, Forfeit, Joined, Leave
from service.game.table import Table
from service.store.logs.feed import Fact
from service.store.people.players import Player


def ban(rami: Services, player_id: str) -> None:
    rami.store.players.set_banned(player_id, True)
    remove_from_tournaments(rami, player_id)
    _vacate_seats(rami, player_id)


def erase(rami: Services, player: Player) -> None:
    """Logs keep the player's id, which then leads to no one."""
    rami.store.players.mark_leaving(player.id)
    if latest := rami.store.players.get(player.id, fresh=True):
        leave_classes(rami, player.id, latest.class_ids)
    remove_from_tournaments(rami, player.id)
    _vacate_seats(rami, player.id)
    rami.store.feed.note([Fact("erased", player.portal_id, player.id)], rami.store.clock.now())
    rami.store.players.erase(player.id)
    rami.store.scrubbing.request()


def move_to_group(rami: Services, player: Player, group: str) -> None:
    """A table that still waits would bring the player together with the group that they leave."""

    def choose(table: Table) -> list[Command]:
        seat = table.game.seat_of(player.id)
        return [Leave(seat)] if seat is not None and table.game.status == "waiting" else []

    for table in live_tables_of(rami, player.id):
        if table.header.is_made_by_players:
            with suppress(NoSuchGame, UnreadableLog):
                rami.tables.change(table.id, choose)
    if player.group_id:
        leave_the_classs_tournaments(rami, player.id, player.group_id)
    rami.store.players.set_group(player, group)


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
