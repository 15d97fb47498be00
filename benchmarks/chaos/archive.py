"""The run's PostgreSQL archive, and a way to catch a worker in the middle of a write to it."""

from contextlib import contextmanager, suppress
from typing import NamedTuple

import psycopg

from tests.archive.databases import PostgreSQL
from tests.processes import wait_for


class Holdings(NamedTuple):
    archived: list[str]
    left_in_redis: list[str]
    #: Players' games, from a row for each, and from the running totals.
    tallied: int
    totalled: int


class Archive(PostgreSQL):
    def __enter__(self):
        super().__enter__()
        self.database_url = self.new_database()
        return self

    @contextmanager
    def mid_move(self):
        """A worker has packed its games' logs, and waits to write them."""
        with psycopg.connect(self.database_url) as holder:
            holder.execute("LOCK games IN EXCLUSIVE MODE")
            waiters = "SELECT 1 FROM pg_locks WHERE NOT granted AND relation = 'games'::regclass"
            wait_for(lambda: holder.execute(waiters).fetchall(), 90, "a game to be archived")
            yield
            with suppress(psycopg.OperationalError):  # The fault may have been a crash.
                holder.rollback()

    @contextmanager
    def mid_projection(self):
        """The statistics have read facts and added them up, and wait to move their checkpoint."""
        with psycopg.connect(self.database_url) as holder:
            own = "SELECT pg_backend_pid() FROM checkpoints WHERE name = 'stats' FOR UPDATE"
            [pid] = wait_for(lambda: holder.execute(own).fetchone(), 90, "the projection")
            waiters = f"SELECT 1 FROM pg_locks WHERE {pid} = ANY(pg_blocking_pids(pid))"
            wait_for(lambda: holder.execute(waiters).fetchall(), 90, "a game to be counted")
            yield
            with suppress(psycopg.OperationalError):
                holder.rollback()

    def has_counted_every_game(self):
        at_the_head = "position = (SELECT max(position) FROM feed)"
        return self._column(f"SELECT 1 FROM checkpoints WHERE name = 'stats' AND {at_the_head}")

    def game_ids(self):
        return self._column("SELECT encode(id, 'hex') FROM games")

    def holdings(self, left_in_redis):
        [tallied] = self._column("SELECT count(*) FROM stats_tallies")
        [totalled] = self._column("SELECT coalesce(sum(games), 0) FROM stats_totals")
        return Holdings(self.game_ids(), left_in_redis, tallied, totalled)

    def _column(self, query):
        with psycopg.connect(self.database_url) as connection:
            return [value for (value,) in connection.execute(query)]
