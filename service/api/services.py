"""Everything that a route can reach, wired together once for each application."""

from service.access import Gate
from service.api.limits import Limits
from service.browsing import Browser
from service.lobby import Lobby
from service.runtime.metrics import Metrics
from service.runtime.settings import Settings
from service.store import Store
from service.tables import Tables


class Services:
    def __init__(self, settings: Settings, store: Store) -> None:
        self.settings = settings
        self.store = store
        self.metrics = Metrics(store, "api", lambda: {"streams": store.notices.watching()})
        self.tables = Tables(store, self.metrics)
        self.lobby = Lobby(store, self.tables)
        self.browser = Browser(store, self.tables)
        self.gate = Gate(store, guests=settings.guests)
        self.limits = Limits(store, settings)

    def close(self) -> None:
        """End every stream and long poll, and stop the background threads."""
        self.store.notices.close()
        self.metrics.stop()
