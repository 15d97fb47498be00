"""Everything that a use case can reach. `wiring` makes one for each process."""

from dataclasses import dataclass

from service import tournament
from service.application.access import Authenticator
from service.application.limits import Limits
from service.application.monitoring import Reporter
from service.application.outages import Heartbeat
from service.application.tables import Tables
from service.archive import Archive
from service.eventsourcing.repository import Repository
from service.runtime.metrics import Metrics
from service.runtime.settings import Settings
from service.store import Store
from service.tournament.sheet import Sheet


@dataclass(frozen=True)
class Services:
    settings: Settings
    store: Store
    tables: Tables
    tournaments: Repository[Sheet, tournament.Command, tournament.Event]
    authenticator: Authenticator
    limits: Limits
    metrics: Metrics
    reporter: Reporter
    heartbeat: Heartbeat

    @property
    def archive(self) -> Archive | None:
        """Raises `ArchiveUnavailable` if the store has an archive that this process lacks."""
        return self.tables.logs.archive

    def start(self) -> None:
        """Tell the other processes that this one is serving the API. Further calls do nothing."""
        self.reporter.start()
        self.heartbeat.start()

    def close(self) -> None:
        """End every stream and long poll, and stop the background threads."""
        self.heartbeat.stop()
        self.store.notices.close()
        self.reporter.stop()
        self.tables.logs.close()
