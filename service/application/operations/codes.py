"""Giving live tables and tournaments their codes again, which Redis drops if its clock leaps."""

from collections.abc import Iterator

from service.application.lobby.invites import Invites
from service.application.services import Services
from service.application.tournaments.listing import TournamentLists


def renew_codes(rami: Services) -> Iterator[None]:
    """A daily routine. A leap that is long enough to drop a code also makes it due at once."""
    for id in rami.store.tournament_logs.due.log_ids():
        if tournament := rami.tournaments.find(id):
            TournamentLists(rami).apply(tournament)
        yield
    for id in rami.store.due.log_ids():
        if table := rami.tables.find(id):
            Invites(rami.store).apply(table)
        yield
