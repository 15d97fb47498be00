"""Bans and erasure. Each step is safe to repeat, so a retry finishes the job."""

from contextlib import suppress

from service.browsing import Browser
from service.errors import NoSuchGame
from service.game import Draft, Forfeit, play
from service.lobby import leave_seat
from service.store import Store
from service.tables import Table, Tables


def ban(store: Store, tables: Tables, player_id: str) -> None:
    store.players.set_banned(player_id, True)
    _vacate_seats(store, tables, player_id)


def erase(store: Store, tables: Tables, player_id: str) -> None:
    """Logs keep the player's id, which then leads to no one."""
    _vacate_seats(store, tables, player_id)
    store.players.erase(player_id)


def _vacate_seats(store: Store, tables: Tables, player_id: str) -> None:
    def action(table: Table, draft: Draft) -> None:
        game, seat = table.game, table.game.seat_of(player_id)
        if seat is None or game.result or game.seats[seat].out:
            return
        if game.status == "waiting":
            leave_seat(table, draft, seat)
        else:
            play(draft, Forfeit(seat, "removed"))

    for game_id in Browser(store, tables).live_games_of(player_id):
        with suppress(NoSuchGame):
            tables.change(game_id, action)
