"""What `Database` promises its callers, in SQLite and in PostgreSQL."""

import psycopg
import pytest

from service.archive.database import Database
from service.archive.errors import ArchiveUnavailable

ON_POSTGRESQL = pytest.mark.parametrize("kind", ["postgresql"])


@pytest.fixture
def database(archive_url):
    database = Database(archive_url)
    database.identify(create=True)
    write(database, "CREATE TABLE scores (points INTEGER)")
    yield database
    database.close()


def write(database, statement, *lock, **options):
    with database.writing(*lock, **options) as connection:
        connection.exec_driver_sql(statement)


def read(database, query):
    with database.reading() as connection:
        return connection.exec_driver_sql(query).scalars().all()


@ON_POSTGRESQL
def test_only_writers_that_name_the_same_lock_take_turns(database, archive_url, monkeypatch):
    another_process = Database(archive_url)

    with database.writing("results"):
        write(database, "INSERT INTO scores VALUES (1)", "ledger")
        write(another_process, "INSERT INTO scores VALUES (2)", "ledger")
        monkeypatch.setattr("service.archive.postgresql.WORKER_SECONDS", 0.2)
        with pytest.raises(ArchiveUnavailable):
            write(another_process, "INSERT INTO scores VALUES (3)", "results")

    assert read(database, "SELECT points FROM scores") == [1, 2]
    another_process.close()


@ON_POSTGRESQL
def test_a_locked_table_fails_only_its_own_callers(database, archive_url, monkeypatch):
    monkeypatch.setattr("service.archive.database._SLOW_SECONDS", 0)
    with psycopg.connect(archive_url) as administrator:
        administrator.execute("LOCK TABLE scores")

        for use in (read, write):
            with pytest.raises(ArchiveUnavailable) as failure:
                use(database, "SELECT * FROM scores")
            assert "lock timeout" in failure.value.cause
            assert read(database, "SELECT count(*) FROM games") == [0]


def test_a_refused_statement_undoes_its_transaction_and_no_other(database, monkeypatch):
    monkeypatch.setattr("service.archive.database._SLOW_SECONDS", 0)

    def write_to_both():
        with database.writing(durable=False) as connection:
            connection.exec_driver_sql("INSERT INTO scores VALUES (1)")
            connection.exec_driver_sql("INSERT INTO missing VALUES (1)")

    with pytest.raises(ArchiveUnavailable):
        write_to_both()
    write(database, "INSERT INTO scores VALUES (2)", durable=False)

    assert read(database, "SELECT points FROM scores") == [2]
