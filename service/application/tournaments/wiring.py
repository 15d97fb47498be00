"""A tournament on the same core as a game: its decider, and who is told of its appends."""

from service.application.services import Services
from service.application.tournaments.access import NoSuchTournament
from service.application.tournaments.games import RoundGames, Scorekeeper
from service.application.tournaments.taking_part import EntrantEvictions
from service.eventsourcing.aggregate import Decider
from service.projections.tournaments import tournament_projections
from service.tournament import Command, Event, data_of, decide, due_at, evolve
from service.tournament.sheet import CHAIN_KEY, Sheet

TOURNAMENT: Decider[Sheet, Command, Event] = Decider(
    start=Sheet.empty,
    decide=decide,
    evolve=evolve,
    data_of=data_of,
    chain_key=lambda sheet: CHAIN_KEY,
    due_at=lambda sheet: due_at(sheet.tournament),
    missing=NoSuchTournament,
)


def subscribe_tournaments(rami: Services) -> None:
    projections = tournament_projections(rami.store)
    rami.tournaments.subscribers += [*projections, EntrantEvictions(rami), RoundGames(rami)]
    rami.tables.subscribers.append(Scorekeeper(rami))
