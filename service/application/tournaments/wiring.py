"""A tournament on the same core as a game: its decider, and who is told of its appends."""

from service.application.ageing.endings import Endings, FeedNotes
from service.application.services import Services
from service.application.tournaments.access import NoSuchTournament
from service.application.tournaments.games import RoundGames, Scorekeeper
from service.application.tournaments.listing import TournamentLists
from service.application.tournaments.taking_part import EntrantEvictions
from service.application.webhooks.owing import OwedTournamentWebhook
from service.eventsourcing.aggregate import Decider
from service.tournament import Command, Event, data_of, decide, due_at, evolve
from service.tournament.aggregate import CHAIN_KEY, TournamentAggregate

TOURNAMENT: Decider[TournamentAggregate, Command, Event] = Decider(
    start=TournamentAggregate.empty,
    decide=decide,
    evolve=evolve,
    data_of=data_of,
    chain_key=lambda aggregate: CHAIN_KEY,
    due_at=lambda aggregate: due_at(aggregate.tournament),
    missing=NoSuchTournament,
)


def subscribe_tournaments(rami: Services) -> None:
    rami.tournaments.subscribers += [
        FeedNotes(rami.store, rami.tournaments.logs),  # First, as for a game.
        TournamentLists(rami),
        OwedTournamentWebhook(rami.store),
        Endings(rami.tournaments.logs),
        EntrantEvictions(rami),
        RoundGames(rami),
    ]
    rami.tables.subscribers.append(Scorekeeper(rami))
