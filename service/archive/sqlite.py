"""SQLite, set up to be durable, shared between processes, and harmless to gevent."""

import atexit
import fcntl
import os
import sqlite3
import threading
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

from gevent import get_hub, monkey
from sqlalchemy import Connection, QueuePool, create_engine

from service.archive.errors import ReadOnlyArchive, WrongArchive

_WAIT_FOR_A_WRITER_SECONDS = 10
_PRAGMAS = (
    "journal_mode = WAL",  # Readers never wait for the writer.
    "fullfsync = ON",  # On macOS, a plain fsync leaves the data in the drive's cache.
    "secure_delete = ON",  # What is deleted is overwritten.
)

#: This long after a write, the `-wal` file is moved into the main one and emptied. Until then the
#: two hold earlier copies of each page that was changed, with whatever has been deleted from it.
_EMPTY_THE_WAL_SECONDS = 10


class SQLite:
    def __init__(self, file: Path) -> None:
        self._file = file
        self._emptying: threading.Timer | None = None
        creator = partial(_off_the_loop, _connect, file, _WAIT_FOR_A_WRITER_SECONDS)
        self.engine = create_engine(
            "sqlite://", creator=creator, poolclass=QueuePool, max_overflow=0, pool_timeout=5
        )

    def create(self) -> None:
        """A deleted file may have left side files, which other processes still have open."""
        self._file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        folder = os.open(self._file.parent, os.O_RDONLY)
        try:
            _off_the_loop(fcntl.flock, folder, fcntl.LOCK_EX)
            if not self._file.exists():
                remove_files(self._file)
                create_file(self._file)
        finally:
            os.close(folder)

    def queue_for(self, lock: str) -> tuple[str, float]:
        return "all", _WAIT_FOR_A_WRITER_SECONDS  # SQLite has one writer at a time.

    def begin_reading(self, connection: Connection, snapshot: bool) -> None:
        self._require_in_place(connection)
        if snapshot:
            connection.exec_driver_sql("BEGIN")

    def begin_writing(self, connection: Connection, lock: str, durable: bool) -> None:
        self._require_in_place(connection)
        connection.exec_driver_sql(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
        connection.exec_driver_sql("BEGIN IMMEDIATE")

    def commit(self, connection: Connection, durable: bool) -> None:
        self._require_in_place(connection)
        connection.commit()
        self._empty_the_wal_soon()

    def require_writable(self, connection: Connection) -> None:
        if not os.access(self._file, os.W_OK):
            raise ReadOnlyArchive

    def is_silence(self, error: Exception) -> bool:
        """A file always answers, if only with an error."""
        return False

    def close(self) -> None:
        """Leaves everything in the main file, even while other processes have it open."""
        atexit.unregister(self.close)
        if emptying := self._emptying:
            emptying.cancel()
            self._emptying = None
        _off_the_loop(_empty_the_wal, self._file, 1)
        self.engine.dispose()

    def _require_in_place(self, connection: Connection) -> None:
        """SQLite would go on using a file that has been deleted, until it was closed."""
        driver: Any = connection.connection.driver_connection
        if not (self._file.exists() and os.path.samestat(driver.opened, self._file.stat())):
            raise WrongArchive("Its file was moved, replaced or deleted while in use.")

    def _empty_the_wal_soon(self) -> None:
        if self._emptying is None:
            self._emptying = timer = threading.Timer(_EMPTY_THE_WAL_SECONDS, self._empty_it_now)
            timer.daemon = True
            timer.start()
            atexit.register(self.close)

    def _empty_it_now(self) -> None:
        atexit.unregister(self.close)
        self._emptying = None
        # Writers are held up while it waits for a reader, and a backup reads for minutes.
        if not _off_the_loop(_empty_the_wal, self._file, 0.1):
            self._empty_the_wal_soon()


def _empty_the_wal(file: Path, wait_seconds: float) -> bool:
    """False if it is worth trying again."""
    try:
        with closing(_connect(file, wait_seconds)) as connection:
            checkpoint = sqlite3.Cursor(connection).execute("PRAGMA wal_checkpoint(TRUNCATE)")
            is_busy, _, _ = checkpoint.fetchone()
            return not is_busy
    except (sqlite3.Error, OSError):  # Whoever next uses the database reports the cause.
        return not file.exists()


def create_file(file: Path) -> None:
    """Only its owner may read it, since it holds what players did."""
    file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    # Closing an existing file would drop the locks that SQLite holds on it in this process.
    if not file.exists():
        os.close(os.open(file, os.O_CREAT | os.O_WRONLY, 0o600))


def remove_files(file: Path) -> None:
    for ending in ("", "-wal", "-shm"):
        Path(f"{file}{ending}").unlink(missing_ok=True)


def _connect(file: Path, wait_seconds: float) -> sqlite3.Connection:
    connection = sqlite3.connect(
        f"{file.absolute().as_uri()}?mode=rw",  # A lost file must not come back as an empty one.
        uri=True,
        timeout=wait_seconds,
        isolation_level=None,
        check_same_thread=False,
        factory=_Connection,
    )
    connection.opened = file.stat()
    for pragma in _PRAGMAS:
        sqlite3.Cursor(connection).execute(f"PRAGMA {pragma}")
    return connection


def _off_the_loop(call: Callable[..., Any], *args: Any) -> Any:
    """SQLite waits for disks and locks in C, where gevent could serve no other request."""
    if not monkey.is_module_patched("socket"):
        return call(*args)
    result, error = get_hub().threadpool.apply(_caught, (call, args))
    if error:
        raise error
    return result


def _caught(call: Callable[..., Any], args: tuple[Any, ...]) -> tuple[Any, Exception | None]:
    """gevent would print the traceback of an error that reached it."""
    try:
        return call(*args), None
    except Exception as error:
        return None, error


class _Cursor(sqlite3.Cursor):
    def execute(self, *args: Any) -> Any:
        return _off_the_loop(super().execute, *args)

    def executemany(self, *args: Any) -> Any:
        return _off_the_loop(super().executemany, *args)

    def fetchall(self) -> Any:
        return _off_the_loop(super().fetchall)


class _Connection(sqlite3.Connection):
    opened: os.stat_result

    def cursor(self, factory: Any = _Cursor) -> Any:
        return super().cursor(factory)

    def commit(self) -> None:
        _off_the_loop(super().commit)
