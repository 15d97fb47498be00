"""SQLite, set up to be durable, shared between processes, and harmless to gevent."""

import os
import sqlite3
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from gevent import get_hub, monkey
from sqlalchemy import Connection, Engine, QueuePool, create_engine

_WAIT_FOR_A_WRITER_SECONDS = 10
_PRAGMAS = (
    "journal_mode = WAL",  # Readers never wait for the writer.
    "secure_delete = ON",  # A deleted game is overwritten.
    "journal_size_limit = 67108864",
)


def sqlite_engine(file: Path) -> Engine:
    creator = partial(_off_the_loop, _connect, file)
    return create_engine(
        "sqlite://", creator=creator, poolclass=QueuePool, max_overflow=0, pool_timeout=5
    )


def begin_reading(connection: Connection) -> None:
    """A reader waits for nobody, so it needs no transaction to hold its time limits."""


def begin_writing(connection: Connection, lock: str, durable: bool) -> None:
    connection.exec_driver_sql(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
    connection.exec_driver_sql("BEGIN IMMEDIATE")


def commit(connection: Connection, durable: bool) -> None:
    if durable:  # A transaction that has changed no page would not be synced.
        connection.exec_driver_sql("PRAGMA user_version = 0")
    connection.commit()


def create_file(file: Path) -> None:
    """Only its owner may read it, since it holds what players did."""
    file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    # Closing an existing file would drop the locks that SQLite holds on it in this process.
    if not file.exists():
        os.close(os.open(file, os.O_CREAT | os.O_WRONLY, 0o600))


def _connect(file: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(
        f"{file.absolute().as_uri()}?mode=rw",  # A lost file must not come back as an empty one.
        uri=True,
        timeout=_WAIT_FOR_A_WRITER_SECONDS,
        isolation_level=None,
        check_same_thread=False,
        factory=_Connection,
    )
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
    def cursor(self, factory: Any = _Cursor) -> Any:
        return super().cursor(factory)

    def commit(self) -> None:
        _off_the_loop(super().commit)
