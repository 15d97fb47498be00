"""The connection to the archive. Whatever goes wrong with it is an `ArchiveUnavailable`."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, insert, inspect, select
from sqlalchemy.exc import DBAPIError, SQLAlchemyError, TimeoutError

from service import ids
from service.archive import postgresql, sqlite
from service.archive.errors import ArchiveUnavailable, WrongArchive
from service.archive.schema import SCHEMA_VERSION, about, metadata
from service.runtime.settings import StartupError

#: After a failure this slow, calls fail at once for a while, so that requests do not pile up.
_SLOW_SECONDS, _REST_SECONDS = 2, 5


class Database:
    def __init__(self, url: str, check: Callable[["Database"], None] | None = None) -> None:
        """`check` runs before the first use and after each failure, and may refuse the database."""
        is_sqlite = url.startswith("sqlite:///")
        self._file = Path(url.removeprefix("sqlite:///")) if is_sqlite else None
        try:
            self.engine = (
                sqlite.sqlite_engine(self._file)
                if self._file
                else postgresql.postgresql_engine(url)
            )
        except (SQLAlchemyError, ValueError):
            raise StartupError(
                "RAMI_ARCHIVE_URL must look like postgresql://USER:PASSWORD@HOST:PORT/NAME,"
                " with any @ in the password written as %40."
            ) from None
        self.engine.hide_parameters = True
        self._check, self._is_checked = check, False
        self._writer = threading.Lock()
        self._resting_until, self._last_cause = 0.0, ""

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """Each statement sees what has been committed by the time that it starts."""
        self._require_checked()
        with self._connected() as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction, on the disk when the block ends. All processes take turns."""
        self._require_checked()
        with self._transaction() as connection:
            yield connection

    def ping(self) -> None:
        with self.reading() as connection:
            connection.execute(select(about.c.id)).all()

    def identify(self, *, create: bool) -> str | None:
        """The archive's id. An empty database has none, unless `create` makes it an archive."""
        if create and self._file:
            with self._failing_plainly():
                sqlite.create_file(self._file)
        with self._connected() as connection:
            found = _id_in(connection)
        if found or not create:
            return found
        with self._transaction() as connection:
            if (found := _id_in(connection)) is None:  # Another process may have been quicker.
                metadata.create_all(connection, checkfirst=False)
                found = ids.new_id()
                connection.execute(insert(about).values(id=found, schema_version=SCHEMA_VERSION))
            return found

    def close(self) -> None:
        self.engine.dispose()

    def _require_checked(self) -> None:
        if self._check and not self._is_checked:
            self._check(self)
            self._is_checked = True

    @contextmanager
    def _transaction(self) -> Iterator[Connection]:
        # Writers queue here, where they hold no connection that a reader could use.
        with self._writer, self._connected() as connection:
            connection.exec_driver_sql(
                "BEGIN IMMEDIATE" if self._file else postgresql.BEGIN_WRITING
            )
            yield connection
            connection.commit()

    @contextmanager
    def _connected(self) -> Iterator[Connection]:
        if time.monotonic() < self._resting_until:
            raise ArchiveUnavailable(self._last_cause)
        with self._failing_plainly(), self.engine.connect() as connection:
            yield connection

    @contextmanager
    def _failing_plainly(self) -> Iterator[None]:
        began = time.monotonic()
        try:
            yield
        except (SQLAlchemyError, OSError) as error:
            self._is_checked, self._last_cause = False, _describe(error)
            if time.monotonic() - began > _SLOW_SECONDS:
                self._resting_until = time.monotonic() + _REST_SECONDS
            raise ArchiveUnavailable(self._last_cause) from None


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
