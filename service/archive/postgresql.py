"""PostgreSQL, set up so that no failure of the server or the network is waited out for long.

psycopg waits on gevent's patched sockets, so a query holds up only its own request.
"""

from typing import Any

from sqlalchemy import Engine, create_engine, event, make_url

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
    parsed = parsed.set(drivername="postgresql+psycopg", query={**_DEFAULTS, **parsed.query})
    engine = create_engine(
        parsed, isolation_level="AUTOCOMMIT", pool_size=5, max_overflow=0, pool_timeout=5
    )
    event.listen(engine, "connect", _insist_on_durable_commits)
    return engine


def _insist_on_durable_commits(connection: Any, _: object) -> None:
    """A commit is on the disk before its logs leave Redis. A stricter setting is left as it is."""
    connection.execute(
        "SELECT set_config('synchronous_commit', 'on', false)"
        " WHERE current_setting('synchronous_commit') = 'off'"
    )
    connection.commit()
