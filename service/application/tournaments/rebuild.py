"""The tournaments' part of `rami rebuild`."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from service.application.services import Services
from service.application.tournaments.access import NoSuchTournament
from service.application.tournaments.queries import find_tournament
from service.eventsourcing import chain
from service.eventsourcing.errors import UnreadableLog
from service.projections.tournaments import TournamentIndex, tournament_projections
from service.tournament import data_of
from service.tournament.aggregate import CHAIN_KEY


def reset_tournaments(rami: Services) -> None:
    TournamentIndex(rami.store).reset(partial(find_tournament, rami))


def rebuild_tournaments(rami: Services) -> Iterator[tuple[str, str | None]]:
    """Set each one's due work and projections again. Gives its id, and any fault in its log."""
    projections = tournament_projections(rami.store)
    for tournament_id in set(rami.tournaments.store.ids()):
        with suppress(UnreadableLog, NoSuchTournament):
            aggregate = rami.tournaments.touch(tournament_id)
            for projection in projections:
                projection.apply(aggregate)
        with suppress(NoSuchTournament):
            yield tournament_id, _fault_in(rami, tournament_id)


def _fault_in(rami: Services, tournament_id: str) -> str | None:
    try:
        entries = rami.tournaments.entries(rami.tournaments.load(tournament_id))
    except UnreadableLog as error:
        return f"Event {error.version} cannot be read."
    previous = chain.origin(tournament_id)
    for entry in entries:
        version = entry.version
        if [entry] != chain.extend(
            CHAIN_KEY, previous, version - 1, [entry.event], entry.at, data_of
        ):
            return f"Event {version} does not match its hash."
        previous = entry.hash
    return None
