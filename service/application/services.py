"""Everything that a use case can reach. `wiring` makes one for each process."""

from dataclasses import dataclass

from service import tournament
from service.application.access import Authenticator
from service.application.games.outages import Heartbeat
from service.application.games.tables import Tables
from service.application.operations.monitoring import Reporter
from service.application.people.limits import Limits
from service.archive import Archive
from service.archive.repository import AnyRepository, ArchivingRepository
from service.projections.read_side import ReadSide
from service.runtime.metrics import Metrics
from service.runtime.settings import Settings
from service.store import Store
from service.tournament.aggregate import TournamentAggregate


@dataclass(frozen=True)
class Services:
    settings: Settings
    store: Store
    tables: Tables
    tournaments: ArchivingRepository[TournamentAggregate, tournament.Command, tournament.Event]
    read_side: ReadSide
    authenticator: Authenticator
    limits: Limits
    metrics: Metrics
    reporter: Reporter
    heartbeat: Heartbeat

    @property
    def archive(self) -> Archive | None:
        """Raises `ArchiveUnavailable` if the store has an archive that this process lacks."""
        return self.tables.logs.archive

    @property
    def repositories(self) -> tuple[AnyRepository, ...]:
        return self.tables, self.tournaments

    def start(self) -> None:
        """Tell the other processes that this one is serving the API. Further calls do nothing."""
        self.reporter.start()
        self.heartbeat.start()
        self.read_side.start()

    def close(self) -> None:
        """End every stream and long poll, and stop the background threads."""
        self.heartbeat.stop()
        self.store.notices.close()
        self.reporter.stop()
        self.read_side.close()
