"""Who may see a tournament, and who may run it."""

from service.application.access import Caller
from service.application.errors import Forbidden, NotFound
from service.tournament import Tournament


class NoSuchTournament(NotFound):
    def __init__(self) -> None:
        super().__init__("There is no such tournament, or it is not yours to see.")


def runs(caller: Caller, tournament: Tournament) -> bool:
    """A portal runs every tournament of its players too. A class's is run by its teachers."""
    setup = tournament.setup
    organises = (
        caller.teaches(setup.class_id) if setup.class_id else caller.id == setup.organiser_id
    )
    return setup.portal_id == caller.portal_id and (caller.is_portal or organises)


def is_for_their_class(caller: Caller, tournament: Tournament) -> bool:
    return caller.group_id is not None and caller.group_id == tournament.setup.class_id


def _is_shut_out(caller: Caller, tournament: Tournament) -> bool:
    """Having been in a class's tournament is no way back into it for a pupil who has moved."""
    is_an_outsider = bool(tournament.setup.class_id) and not is_for_their_class(caller, tournament)
    return is_an_outsider and not tournament.result and caller.id not in tournament.players_in


def may_see(caller: Caller, tournament: Tournament) -> bool:
    setup = tournament.setup
    if runs(caller, tournament) or caller.oversees_group(setup.portal_id, setup.group_id):
        return True
    if caller.id in tournament.excluded:
        return False  # They may be a stranger who overheard the code, and are shown no more names.
    if _is_shut_out(caller, tournament):
        return False
    return caller.id in tournament.entrants or is_for_their_class(caller, tournament)


def may_use_code(caller: Caller, tournament: Tournament) -> bool:
    """A code stays within its group, but whoever has been in may come back."""
    setup = tournament.setup
    is_neighbour = (setup.portal_id, setup.group_id) == (caller.portal_id, caller.group_id)
    may_return = caller.player_id in tournament.entries and not _is_shut_out(caller, tournament)
    return is_neighbour or runs(caller, tournament) or may_return


def require_sight(caller: Caller, tournament: Tournament) -> None:
    if not may_see(caller, tournament):
        raise NoSuchTournament


def require_organiser(caller: Caller, tournament: Tournament) -> None:
    require_sight(caller, tournament)
    if not runs(caller, tournament):
        raise Forbidden("Only the tournament's organiser can do this.")
