"""PostgreSQL, set up so that no failure of the server or the network is waited out for long.

psycopg waits on gevent's patched sockets, so a query holds up only its own request.
"""

import time
from collections.abc import Generator
from typing import Any

import psycopg
from gevent import monkey
from sqlalchemy import Engine, create_engine, event, make_url

#: How long one statement may take. A worker or a command can wait longer than a request.
REQUEST_SECONDS, WORKER_SECONDS = 3, 20

#: libpq's options. The URL's own take precedence.
_DEFAULTS = {
    "application_name": "rami",
    "connect_timeout": "3",
    "keepalives_idle": "10",
    "keepalives_interval": "5",
    "tcp_user_timeout": "15000",
}

#: Writers take turns, as they do in SQLite. The number spells "rami".
BEGIN_WRITING = (
    "BEGIN;"
    " SET LOCAL lock_timeout = '10s';"
    " SET LOCAL idle_in_transaction_session_timeout = '60s';"
    " SELECT pg_advisory_xact_lock(1918987625)"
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
    event.listen(engine, "connect", _insist_on_durable_commits)
    return engine


class _ImpatientConnection(psycopg.Connection[Any]):
    """A server that hangs keeps its sockets open, so none of libpq's timeouts would fire."""

    def wait(self, gen: Any, *args: Any, **options: Any) -> Any:
        return super().wait(self._until_the_deadline(gen), *args, **options)

    def _until_the_deadline(self, steps: Generator[Any, Any, Any]) -> Generator[Any, Any, Any]:
        """psycopg resumes it when the socket is ready, and several times a second if it is not."""
        seconds = REQUEST_SECONDS if monkey.is_module_patched("socket") else WORKER_SECONDS
        deadline, ready = time.monotonic() + seconds, None
        while True:
            try:
                ready = yield steps.send(ready)
            except StopIteration as done:
                return done.value
            if not ready and time.monotonic() > deadline:
                self.pgconn.finish()
                raise psycopg.OperationalError(f"No answer within {seconds} seconds")


def _connect(dialect: Any, record: Any, args: Any, options: Any) -> _ImpatientConnection:
    return _ImpatientConnection.connect(*args, **options)


def _insist_on_durable_commits(connection: Any, _: object) -> None:
    """A commit is on the disk before its logs leave Redis. A stricter setting is left as it is."""
    connection.execute(
        "SELECT set_config('synchronous_commit', 'on', false)"
        " WHERE current_setting('synchronous_commit') = 'off'"
    )
    connection.commit()
