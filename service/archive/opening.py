"""Finding the archive, and making sure that it is the one that the store has used."""

from contextlib import closing, suppress
from functools import partial

from sqlalchemy import delete

from service.archive import commits
from service.archive.database import Database
from service.archive.errors import ArchiveUnavailable, OlderArchive, WrongArchive
from service.archive.schema import checkpoints
from service.archive.sqlite import create_file
from service.runtime.process_log import log
from service.runtime.settings import Settings, StartupError
from service.store import STORE_ERRORS, Store, describe

#: `rami serve --archive` makes it in the data folder, where every command then finds it.
LOCAL_FILE = "archive.sqlite3"

MISSING = (
    "This store keeps its older games in an archive. Set RAMI_ARCHIVE_URL to it,"
    f" or put {LOCAL_FILE} back in the data folder."
)


def local_url(settings: Settings) -> str:
    return f"sqlite:///{(settings.data_dir / LOCAL_FILE).absolute()}"


def create_local_file(settings: Settings) -> None:
    if settings.archive_url:
        raise StartupError("Give either --archive or RAMI_ARCHIVE_URL, and not both.")
    create_file(settings.data_dir / LOCAL_FILE)


def archive_url(settings: Settings) -> str | None:
    if settings.archive_url or not (settings.data_dir / LOCAL_FILE).exists():
        return settings.archive_url
    return local_url(settings)


def open_database(url: str | None, store: Store) -> Database | None:
    """Raises `StartupError`. An archive that is only down does not keep games from being played."""
    try:
        return _open(url, store)
    except STORE_ERRORS as error:
        raise StartupError(f"Cannot reach Redis (RAMI_REDIS_URL): {describe(error)}") from None


def accept_the_loss(settings: Settings, store: Store) -> bool:
    """Let the store use its archive, though it is older. False if it is not."""
    if (url := archive_url(settings)) is None:
        return False
    with closing(Database(url, partial(_pair, store))) as database:
        noted = store.pairing.commits()
        with suppress(OlderArchive), database.reading() as connection:
            commits.require(connection, noted)
            return False
        for portal_id in store.portals.ids():  # Entries that were signed may be lost.
            store.epochs.begin_the_next(portal_id)
        # So may erasures. Made again, projections leave out whoever the store no longer has.
        with database.writing() as connection:
            connection.execute(delete(checkpoints))
    store.pairing.forget_commits()
    return True


def _open(url: str | None, store: Store) -> Database | None:
    if url is None:
        if store.pairing.archive_id():
            raise StartupError(MISSING)
        return None
    database = Database(url, partial(_pair, store), store.pairing)
    try:
        database.ping()
        if not store.pairing.commits():  # From here on, any earlier copy of it is told apart.
            with database.writing():
                pass
    except ArchiveUnavailable as error:
        if isinstance(error, WrongArchive) or not store.pairing.archive_id():
            raise StartupError(f"Cannot use the archive: {error.cause}") from None
        log.warning("The archive is unavailable: %s", error.cause)
    database.close()  # A process may fork after this, and a connection cannot be shared.
    return database


def _pair(store: Store, database: Database) -> None:
    """Any other database would answer that the archived games do not exist."""
    found = database.identify(create=store.pairing.archive_id() is None)
    if found is None or store.pairing.pair_with(found) != found:
        raise WrongArchive(
            "It is not the one that this store has used. Set RAMI_ARCHIVE_URL to that one."
        )
    database.migrate()
