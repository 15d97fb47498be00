"""The SQL database, and the logs that it keeps once they have left Redis."""

from service.archive import packing, schema
from service.archive.database import Database
from service.archive.logs import ArchivedLogs
from service.archive.opening import archive_url, open_database
from service.runtime.settings import Settings
from service.store import Store


class Archive:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.games = ArchivedLogs(database, schema.games, packing.GAMES)
        self.tournaments = ArchivedLogs(database, schema.tournaments, packing.TOURNAMENTS)

    @classmethod
    def open(cls, settings: Settings, store: Store) -> "Archive | None":
        """`None` if the settings name none and the store needs none. Raises `StartupError`."""
        database = open_database(archive_url(settings), store)
        return cls(database) if database else None
