"""The one place where the parts are put together, for the API, workers and commands alike."""

from operator import attrgetter

from service.application.access import Authenticator
from service.application.ageing.endings import Endings, FeedNotes
from service.application.errors import NoSuchGame
from service.application.features import PROJECTIONS
from service.application.games.outages import Heartbeat
from service.application.games.tables import Tables
from service.application.lists.live import LiveLists
from service.application.lobby.invites import Invites
from service.application.operations.monitoring import Reporter
from service.application.people.limits import Limits
from service.application.people.removal import Evictions
from service.application.services import Services
from service.application.streams.following_player import SeatNotices
from service.application.tournaments.wiring import TOURNAMENT, subscribe_tournaments
from service.application.webhooks.owing import OwedWebhooks
from service.application.webhooks.reminders import OwedReminders
from service.archive import Archive
from service.archive.event_store import GameLogs, Logs
from service.archive.repository import ArchivingRepository
from service.eventsourcing.aggregate import Decider
from service.game import Command, Event, data_of, decide, evolve
from service.game.clock import due_at
from service.game.table import Table
from service.projections.read_side import ReadSide
from service.projections.runner import Sources
from service.runtime.metrics import Metrics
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
    store.upgrade.require_marked()
    archive = Archive.open(settings, store)
    tables = Tables(GAME, GameLogs("game", store, archive), store.clock.now, metrics)
    tournaments = ArchivingRepository(
        TOURNAMENT, Logs("tournament", store, archive), store.clock.now
    )
    sources = Sources(tables.ended_game, tournaments.find, store.players.erased)
    rami = Services(
        settings,
        store,
        tables,
        tournaments,
        ReadSide(
            store, archive.database if archive else None, settings.data_dir, PROJECTIONS, sources
        ),
        Authenticator(store, guests=settings.guests),
        Limits(store, settings),
        metrics,
        Reporter(store, metrics, role),
        Heartbeat(store),
    )
    tables.subscribers += [
        FeedNotes(
            store, tables.logs
        ),  # First, so that a game is in the feed before it leaves the live lists.
        LiveLists(rami),  # A seat must be listed before a ban is looked for, or a stream is told.
        OwedWebhooks(store),
        OwedReminders(store),
        Endings(tables.logs),
        Evictions(rami),
        SeatNotices(store),
        Invites(store),
    ]
    subscribe_tournaments(rami)
    rami.reporter.gauges = lambda: {"streams": store.notices.watching()}
    return rami
