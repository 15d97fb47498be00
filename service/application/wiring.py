"""The one place where the parts are put together, for the API, workers and commands alike."""

from functools import partial
from operator import attrgetter

from service.application.access import Authenticator
from service.application.ageing.leaving import Stragglers
from service.application.errors import NoSuchGame
from service.application.games.outages import Heartbeat
from service.application.games.tables import Tables
from service.application.operations.monitoring import Reporter
from service.application.people.limits import Limits
from service.application.people.removal import Evictions
from service.application.services import Services
from service.application.streams.following_player import SeatNotices
from service.application.tournaments.wiring import TOURNAMENT, subscribe_tournaments
from service.archive import Archive
from service.archive.event_store import GameLogs
from service.eventsourcing.aggregate import Decider
from service.eventsourcing.repository import Repository
from service.game import Command, Discarded, Drew, Event, data_of, decide, evolve
from service.game.clock import due_at
from service.game.table import Table
from service.projections import projections
from service.runtime.metrics import MOVES, Metrics
from service.runtime.settings import Settings
from service.store import Store
from service.store.operations.process_reports import Role

GAME: Decider[Table, Command, Event] = Decider(
    start=Table.empty,
    decide=decide,
    evolve=evolve,
    data_of=data_of,
    chain_key=attrgetter("header.seed.chain_key"),
    due_at=lambda table: due_at(table.game),
    missing=NoSuchGame,
)


def wire(settings: Settings, store: Store, role: Role = "api") -> Services:
    """Raises `StartupError` without the archive that the store has used."""
    metrics = Metrics()
    tables = Tables(GAME, GameLogs(store, Archive.open(settings, store)), store.clock.now)
    rami = Services(
        settings,
        store,
        tables,
        Repository(TOURNAMENT, store.tournament_logs, store.clock.now),
        Authenticator(store, guests=settings.guests),
        Limits(store, settings),
        metrics,
        Reporter(store, metrics, role),
        Heartbeat(store),
    )
    # A seat must be in its player's list before a ban is looked for, or their streams are told.
    tables.subscribers += [*projections(store), Evictions(rami), SeatNotices(store)]
    subscribe_tournaments(rami)
    tables.subscribers.append(Stragglers(rami))
    tables.on_append = partial(_count_moves, metrics)
    rami.reporter.gauges = lambda: {"streams": store.notices.watching()}
    return rami


def _count_moves(metrics: Metrics, table: Table) -> None:
    for entry in table.latest:
        if isinstance(event := entry.event, (Drew, Discarded)):
            metrics.count(MOVES, table.game.seats[event.seat].kind)
