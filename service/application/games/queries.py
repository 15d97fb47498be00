"""Reading one game."""

from service.application.access import Caller
from service.application.services import Services
from service.game import InvalidSetup
from service.game.table import Table

#: Reading this many of a log's events counts as one more of a player's requests.
_EVENTS_PER_REQUEST = 1000


def get_game(rami: Services, caller: Caller, game_id: str, at: int | None = None) -> Table:
    table = rami.tables.load(game_id)
    caller.require_sight_of(table)
    if at is None or at == table.version:
        return table
    if at > table.version:
        raise InvalidSetup("at", f"The game is only at version {table.version}.")
    spend_reading(rami, caller, at)
    return rami.tables.load_at(game_id, at)


def spend_reading(rami: Services, caller: Caller, events: int) -> None:
    if caller.player_id and events >= _EVENTS_PER_REQUEST:
        rami.limits.requests.spend(caller.player_id, events // _EVENTS_PER_REQUEST)
