"""PostgreSQL, set up so that no failure of the server or the network is waited out for long.

Nothing is kept in a session, since a pooler such as PgBouncer may give each transaction another.
psycopg waits on gevent's patched sockets, so a query holds up only its own request.
"""

import re
import time
import zlib
from collections.abc import Generator
from typing import Any
from urllib.parse import urlsplit

import psycopg
from gevent import monkey
from sqlalchemy import URL, Connection, create_engine, event, make_url
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.exc import DBAPIError

from service.archive.errors import ArchiveUnavailable, ReadOnlyArchive

#: How long one statement may take. A worker or a command can wait longer than a request.
REQUEST_SECONDS, WORKER_SECONDS = 3, 20

#: How long a server that is well may take to end a statement, and to say so.
_GRACE_SECONDS = 0.5

#: libpq's options. The URL's own take precedence.
_DEFAULTS = {
    "application_name": "rami",
    "connect_timeout": "3",
    "keepalives_idle": "10",
    "keepalives_interval": "5",
    "tcp_user_timeout": "15000",
}

#: libpq's `postgresql://USER@HOST:PORT,HOST:PORT/NAME`, which SQLAlchemy does not read.
_SEVERAL_HOSTS = re.compile(r"(\w+://(?:[^@]*@)?+)([^/?@]*,[^/?@]*)([/?].*)?")

#: Whoever waits for a locked table holds a connection that readers of other tables need.
_TABLE_WAIT = "SET LOCAL lock_timeout = '250ms'"

#: The first half of every advisory lock's key. It spells "rami".
_LOCK_SPACE = 1918987625

#: Only `remote_apply` waits for more than `on` does.
_DURABLE = (
    "SELECT set_config('synchronous_commit', 'on', true)"
    " WHERE current_setting('synchronous_commit') <> 'remote_apply'"
)


class PostgreSQL:
    def __init__(self, url: str) -> None:
        self.engine = create_engine(
            _parse(url),
            isolation_level="AUTOCOMMIT",
            pool_size=5,
            max_overflow=0,
            pool_timeout=REQUEST_SECONDS,
        )
        event.listen(self.engine, "do_connect", _connect)
        event.listen(self.engine, "handle_error", _leave_a_read_only_server)

    def create(self) -> None:
        """The database itself is the operator's to make."""

    def queue_for(self, lock: str) -> tuple[str, float]:
        """Which of this process's writers to wait behind, and for how many seconds at most."""
        return lock, _patience()

    def begin_reading(self, connection: Connection, snapshot: bool) -> None:
        _begin(connection, "REPEATABLE READ" if snapshot else "READ COMMITTED", _TABLE_WAIT)

    def begin_writing(self, connection: Connection, lock: str, durable: bool) -> None:
        _begin(
            connection,
            "READ COMMITTED",  # A stricter level would hide what the lock's last holder wrote.
            _DURABLE if durable else "SET LOCAL synchronous_commit = off",
            "SET LOCAL idle_in_transaction_session_timeout = '60s'",
            "SET LOCAL client_min_messages = warning",
            f"SELECT pg_advisory_xact_lock({_LOCK_SPACE}, {zlib.crc32(lock.encode()) >> 1})",
            _TABLE_WAIT,
        )

    def commit(self, connection: Connection, durable: bool) -> None:
        """If the wait for a standby is cancelled, it commits here alone, with only a warning."""
        driver: Any = connection.connection.driver_connection
        driver.warning = None
        connection.commit()
        if durable and driver.warning:
            raise ArchiveUnavailable(f"No standby confirmed a commit: {driver.warning}")

    def require_writable(self, connection: Connection) -> None:
        if connection.exec_driver_sql("SHOW transaction_read_only").scalar() == "on":
            raise ReadOnlyArchive

    def is_silence(self, error: Exception) -> bool:
        """As opposed to an answer, which may be about one table or one statement."""
        cause = error.orig if isinstance(error, DBAPIError) else None
        return isinstance(cause, psycopg.OperationalError) and cause.sqlstate is None

    def close(self) -> None:
        self.engine.dispose()


def _parse(url: str) -> URL:
    hosts = {}
    if several := _SEVERAL_HOSTS.fullmatch(url):
        url = several[1] + (several[3] or "")
        each = [urlsplit(f"//{host.strip()}") for host in several[2].split(",")]
        hosts = {
            "host": ",".join(host.hostname or "" for host in each),
            "port": ",".join(str(host.port or 5432) for host in each),
        }
    parsed = make_url(url)
    if "@" in (parsed.host or "") + (parsed.database or ""):
        raise ValueError("Part of the password would be taken for the host, and shown in errors.")
    query = {**_DEFAULTS, **hosts, **parsed.query}
    if "," in str(query.get("host")):  # libpq would settle for the first that answers.
        query.setdefault("target_session_attrs", "read-write")
    return parsed.set(drivername="postgresql+psycopg", query=query)


def _begin(connection: Connection, isolation: str, *statements: str) -> None:
    limit = f"SET LOCAL statement_timeout = {round(_patience() * 1000)}"
    connection.exec_driver_sql(
        "; ".join((f"BEGIN ISOLATION LEVEL {isolation}", limit, *statements))
    )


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
        seconds, ready, is_cancelled = _patience(), None, False
        deadline = time.monotonic() + seconds + _GRACE_SECONDS
        while True:
            try:
                ready = yield steps.send(ready)
            except StopIteration as done:
                return done.value
            if ready or time.monotonic() < deadline:
                continue
            if is_cancelled or not self._cancel():
                self.pgconn.finish()
                raise psycopg.OperationalError(f"No answer within {seconds} seconds")
            deadline, is_cancelled = time.monotonic() + _GRACE_SECONDS, True

    def _cancel(self) -> bool:
        """`statement_timeout` does not end a commit's wait for a standby, which keeps its locks."""
        try:
            self.cancel_safe(timeout=_GRACE_SECONDS)
        except psycopg.OperationalError:
            return False
        return True


def _connect(dialect: Any, record: Any, args: Any, options: Any) -> _ImpatientConnection:
    connection = _ImpatientConnection.connect(*args, **options, prepare_threshold=None)
    connection.add_notice_handler(connection.note)
    return connection


def _leave_a_read_only_server(context: ExceptionContext) -> None:
    """After a switchover, only new connections find the new primary. This drops all the old."""
    if isinstance(context.original_exception, psycopg.errors.ReadOnlySqlTransaction):
        context.is_disconnect = True
