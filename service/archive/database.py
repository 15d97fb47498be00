"""The connection to the archive. Whatever goes wrong with it is an `ArchiveUnavailable`."""

import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Connection, insert, inspect, select, update
from sqlalchemy.exc import DBAPIError, SQLAlchemyError, TimeoutError

from service import ids
from service.archive import commits
from service.archive.errors import ArchiveUnavailable, ReadOnlyArchive, WrongArchive
from service.archive.schema import SCHEMA_VERSION, about, metadata
from service.archive.sqlite import SQLite
from service.runtime.settings import StartupError
from service.store.operations.archive_pairing import ArchivePairing
from service.times import Millis

if TYPE_CHECKING:
    from service.archive.postgresql import PostgreSQL

#: After a server was silent this long, calls fail at once for a while, so that none pile up.
_SLOW_SECONDS, _REST_SECONDS = 2, 5


class Database:
    def __init__(
        self,
        url: str,
        check: Callable[["Database"], None] | None = None,
        pairing: ArchivePairing | None = None,
    ) -> None:
        """`check` runs before the first use and after each failure, and may refuse the database.

        With a store's `pairing`, each use is refused if the database is older than that store.
        """
        try:
            self._backend = _backend_for(url)
        except (SQLAlchemyError, ValueError):
            raise StartupError(
                "RAMI_ARCHIVE_URL must look like postgresql://USER:PASSWORD@HOST:PORT/NAME,"
                " with any @ in the password written as %40."
            ) from None
        self.engine = self._backend.engine
        self.engine.hide_parameters = True
        self._check, self._is_checked, self._pairing = check, False, pairing
        self._writers: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)
        self._resting_until, self._last_cause = 0.0, ""

    @contextmanager
    def reading(self, *, snapshot: bool = False) -> Iterator[Connection]:
        """Each statement sees all that was committed before it, or all see one `snapshot`."""
        self._require_checked()
        noted = self._noted()
        with self._connected() as connection:
            self._backend.begin_reading(connection, snapshot)
            commits.require(connection, noted)
            yield connection

    @contextmanager
    def writing(self, lock: str = "archive", *, durable: bool = True) -> Iterator[Connection]:
        """One transaction. Writers that name the same lock take turns, in all processes.

        When a durable block ends, all that it wrote or read is on the disk, and on any
        synchronous standby. Otherwise a crash may undo it, which suits rows that can be made again.
        """
        self._require_checked()
        with self._transaction(lock, durable) as connection:
            yield connection
            # It also makes this a write: an empty commit would wait for no disk or standby.
            stamp = commits.stamp(connection, lock) if durable else None
        if stamp and self._pairing:
            self._pairing.note_commit(lock, stamp)

    def ping(self) -> None:
        """Raises unless it can be both read and written."""
        with self.reading() as connection:
            connection.execute(select(about.c.id)).all()
            self._backend.require_writable(connection)

    def identify(self, *, create: bool) -> str | None:
        """The archive's id. An empty database has none, unless `create` makes it an archive."""
        if create:
            with self._failing_plainly():
                self._backend.create()
        with self._connected() as connection:
            self._backend.begin_reading(connection, snapshot=False)
            found = _id_in(connection)
        if found or not create:
            return found
        with self._transaction("archive", durable=True) as connection:
            if (found := _id_in(connection)) is None:  # Another process may have been quicker.
                metadata.create_all(connection, checkfirst=False)
                found = ids.new_id()
                connection.execute(insert(about).values(id=found, schema_version=SCHEMA_VERSION))
            return found

    def migrate(self) -> None:
        """From schema 1, which lacks some tables. Workers fill them, and drop its own."""
        with self._connected() as connection:
            self._backend.begin_reading(connection, snapshot=False)
            if connection.scalar(select(about.c.schema_version)) == SCHEMA_VERSION:
                return
        with self._transaction("archive", durable=True) as connection:
            metadata.create_all(connection)
            connection.execute(update(about).values(schema_version=SCHEMA_VERSION))

    def close(self) -> None:
        self._backend.close()

    def _require_checked(self) -> None:
        if self._check and not self._is_checked:
            self._check(self)
            self._is_checked = True

    def _noted(self) -> dict[str, Millis]:
        """It is read before the database is, or a commit in between would look like a lost one."""
        return self._pairing.commits() if self._pairing else {}

    @contextmanager
    def _transaction(self, lock: str, durable: bool) -> Iterator[Connection]:
        # Writers queue here, where they hold no connection that a reader could use.
        name, seconds = self._backend.queue_for(lock)
        with in_turn(self._writers[name], seconds):
            noted = self._noted()
            with self._connected() as connection:
                self._backend.begin_writing(connection, lock, durable)
                commits.require(connection, noted)
                yield connection
                self._backend.commit(connection, durable)

    @contextmanager
    def _connected(self) -> Iterator[Connection]:
        if time.monotonic() < self._resting_until:
            raise ArchiveUnavailable(self._last_cause)
        with self._failing_plainly(), self.engine.connect() as connection:
            try:
                yield connection
            except (WrongArchive, ReadOnlyArchive):
                # New connections may find the right server or file.
                connection.invalidate()
                self.engine.dispose()
                self._is_checked = False
                raise

    @contextmanager
    def _failing_plainly(self) -> Iterator[None]:
        began = time.monotonic()
        try:
            yield
        except (SQLAlchemyError, OSError) as error:
            self._is_checked, self._last_cause = False, _describe(error)
            if self._backend.is_silence(error) and time.monotonic() - began > _SLOW_SECONDS:
                self._resting_until = time.monotonic() + _REST_SECONDS
            raise ArchiveUnavailable(self._last_cause) from None


@contextmanager
def in_turn(lock: threading.Lock, seconds: float = 5) -> Iterator[None]:
    """When each holder in turn waits out a failure, the queue must not grow without end."""
    if not lock.acquire(timeout=seconds):
        raise ArchiveUnavailable(f"Other work on it has taken over {seconds} seconds")
    try:
        yield
    finally:
        lock.release()


def _backend_for(url: str) -> "SQLite | PostgreSQL":
    if url.startswith("sqlite:///"):
        return SQLite(Path(url.removeprefix("sqlite:///")))
    from service.archive.postgresql import PostgreSQL  # Its driver is slow to load.

    return PostgreSQL(url)


def _id_in(connection: Connection) -> str | None:
    if not inspect(connection).has_table(about.name):
        return None
    row = connection.execute(select(about.c.id, about.c.schema_version)).first()
    if row and row.schema_version > SCHEMA_VERSION:
        raise WrongArchive(f"It has schema {row.schema_version}, from a newer Rami. Upgrade Rami.")
    return str(row.id) if row else None


def _describe(error: BaseException) -> str:
    """Only the first line: PostgreSQL's later ones can quote a row."""
    if isinstance(error, DBAPIError):
        return " ".join(str(error.orig).partition("\n")[0].split())
    if isinstance(error, OSError):
        return str(error)
    return "Every connection is busy" if isinstance(error, TimeoutError) else type(error).__name__
