"""Who may be told that a log cannot be read. To anyone else, that would show that it exists."""

from service.application.access import Caller
from service.application.errors import NoSuchGame
from service.application.tournaments.access import require_sight
from service.eventsourcing.errors import UnreadableLog
from service.game.table import Table
from service.tournament.aggregate import TournamentAggregate


def hide_from_outsiders(caller: Caller, damage: UnreadableLog) -> None:
    """Raises the refusal that an outsider would get if the log were whole."""
    if isinstance(damage.readable, Table):
        caller.require_sight_of(damage.readable)
    elif isinstance(damage.readable, TournamentAggregate):
        require_sight(caller, damage.readable.tournament)
    if damage.owner and damage.owner != caller.portal_id:
        raise NoSuchGame
