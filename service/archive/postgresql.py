"""PostgreSQL, set up so that no failure of the server or the network is waited out for long.

psycopg waits on gevent's patched sockets, so a query holds up only its own request.
"""

import time
import zlib
from collections.abc import Generator
from typing import Any

import psycopg
from gevent import monkey
from sqlalchemy import Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import DBAPIError

from service.archive.errors import ArchiveUnavailable

#: How long one statement may take. A worker or a command can wait longer than a request.
REQUEST_SECONDS, WORKER_SECONDS = 3, 20

#: A server that is well ends a slow statement itself, and has this long to say so.
_GRACE_SECONDS = 0.5

#: libpq's options. The URL's own take precedence.
_DEFAULTS = {
    "application_name": "rami",
    "connect_timeout": "3",
    "keepalives_idle": "10",
    "keepalives_interval": "5",
    "tcp_user_timeout": "15000",
}

#: Whoever waits for a locked table holds a connection that readers of other tables need.
_TABLE_WAIT = "SET LOCAL lock_timeout = '250ms'"

#: The first half of every advisory lock's key. It spells "rami".
_LOCK_SPACE = 1918987625

#: A stricter setting is left as it is.
_DURABLE = (
    "SELECT set_config('synchronous_commit', 'on', true)"
    " WHERE current_setting('synchronous_commit') = 'off'"
)


def postgresql_engine(url: str) -> Engine:
    parsed = make_url(url)
    if "@" in (parsed.host or "") + (parsed.database or ""):
        raise ValueError("Part of the password would be taken for the host, and shown in errors.")
    parsed = parsed.set(drivername="postgresql+psycopg", query={**_DEFAULTS, **parsed.query})
    engine = create_engine(
        parsed,
        isolation_level="AUTOCOMMIT",
        pool_size=5,
        max_overflow=0,
        pool_timeout=REQUEST_SECONDS,
    )
    event.listen(engine, "do_connect", _connect)
    return engine


def begin_reading(connection: Connection) -> None:
    _begin(connection, _TABLE_WAIT)


def begin_writing(connection: Connection, lock: str, durable: bool) -> None:
    _begin(
        connection,
        _DURABLE if durable else "SET LOCAL synchronous_commit = off",
        "SET LOCAL idle_in_transaction_session_timeout = '60s'",
        "SET LOCAL client_min_messages = warning",
        f"SELECT pg_advisory_xact_lock({_LOCK_SPACE}, {zlib.crc32(lock.encode()) >> 1})",
        _TABLE_WAIT,
    )


def commit(connection: Connection, durable: bool) -> None:
    """If its wait for a standby is cancelled, a commit succeeds here alone, with only a warning."""
    if durable:  # A transaction that has written nothing would wait for no standby.
        connection.exec_driver_sql("SELECT pg_logical_emit_message(true, 'rami', '')")
    driver: Any = connection.connection.driver_connection
    driver.warning = None
    connection.commit()
    if durable and driver.warning:
        raise ArchiveUnavailable(f"A commit was not confirmed: {driver.warning}")


def is_silence(error: Exception) -> bool:
    """As opposed to an answer, which may be about one table or one statement."""
    cause = error.orig if isinstance(error, DBAPIError) else None
    return isinstance(cause, psycopg.OperationalError) and cause.sqlstate is None


def _begin(connection: Connection, *statements: str) -> None:
    """Settings last for one transaction, since a pooler may give the next to another session."""
    limit = f"SET LOCAL statement_timeout = {round(_patience() * 1000)}"
    connection.exec_driver_sql("; ".join(("BEGIN", limit, *statements)))


def _patience() -> float:
    return REQUEST_SECONDS if monkey.is_module_patched("socket") else WORKER_SECONDS


class _ImpatientConnection(psycopg.Connection[Any]):
    """A server that hangs keeps its sockets open, so none of libpq's timeouts would fire."""

    warning: str | None = None

    def note(self, notice: psycopg.errors.Diagnostic) -> None:
        if notice.severity_nonlocalized == "WARNING":
            self.warning = notice.message_primary

    def wait(self, gen: Any, *args: Any, **options: Any) -> Any:
        return super().wait(self._until_the_deadline(gen), *args, **options)

    def _until_the_deadline(self, steps: Generator[Any, Any, Any]) -> Generator[Any, Any, Any]:
        """psycopg resumes it when the socket is ready, and several times a second if it is not."""
        seconds = _patience()
        deadline, ready = time.monotonic() + seconds + _GRACE_SECONDS, None
        while True:
            try:
                ready = yield steps.send(ready)
            except StopIteration as done:
                return done.value
            if not ready and time.monotonic() > deadline:
                self.pgconn.finish()
                raise psycopg.OperationalError(f"No answer within {seconds} seconds")


def _connect(dialect: Any, record: Any, args: Any, options: Any) -> _ImpatientConnection:
    # A statement that was prepared in one of a pooler's sessions is unknown in the next.
    connection = _ImpatientConnection.connect(*args, **options, prepare_threshold=None)
    connection.add_notice_handler(connection.note)
    return connection
