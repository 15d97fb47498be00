"""The run's PostgreSQL archive, and a way to catch a worker in the middle of a move to it."""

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

    def game_ids(self):
        return self._column("SELECT encode(id, 'hex') FROM games")

    def holdings(self, left_in_redis):
        [tallied] = self._column("SELECT count(*) FROM stats_tallies")
        [totalled] = self._column("SELECT coalesce(sum(games), 0) FROM stats_totals")
        return Holdings(self.game_ids(), left_in_redis, tallied, totalled)

    def _column(self, query):
        with psycopg.connect(self.database_url) as connection:
            return [value for (value,) in connection.execute(query)]
