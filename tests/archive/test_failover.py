"""PostgreSQL with a standby, and behind PgBouncer."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest

from service.archive.database import Database
from service.archive.errors import ArchiveUnavailable
from service.runtime.settings import StartupError
from service.store import keys
from tests.archive.databases import PgBouncer, PostgreSQL
from tests.archive.school import HOUR, School, do_chores, in_redis
from tests.in_process import Service
from tests.processes import wait_for
from workers.chores import all_chores

WAITING_FOR_A_STANDBY = "FROM pg_stat_activity WHERE wait_event = 'SyncRep'"


@pytest.fixture
def pair():
    """A primary, its standby, and a URL that names both, the standby first."""
    with PostgreSQL() as primary:
        url = primary.new_database()
        with PostgreSQL(standby_of=primary) as standby:
            yield primary, standby, url.replace("@", f"@127.0.0.1:{standby.port},")


@pytest.fixture
def serve(redis, tmp_path):
    started = []

    def serve(url):
        started.append(Service(redis, tmp_path, RAMI_ARCHIVE_URL=url, RAMI_RATE_LIMITS="off"))
        return started[-1]

    yield serve
    for service in started:
        service.close()


def try_chores(rami):
    """Each has its turn, whichever of them fail."""
    rami.clock.advance(HOUR)
    for key in rami.redis.scan_iter(match=keys.routine("*")):
        rami.redis.delete(key)
    for chore in (all_chores(rami.services) | rami.services.read_side.steps()).values():
        with suppress(ArchiveUnavailable):
            chore()


def catch_up(standby, primary):
    written = primary.ask("SELECT pg_current_wal_flush_lsn()")
    wait_for(lambda: standby.ask(f"SELECT pg_last_wal_replay_lsn() >= '{written}'"))


def export(school, game):
    return school.portal.get(f"/v1/games/{game['id']}/export")


def warnings(rami):
    return " ".join(rami.client.get("/readyz").ok["warnings"])


def test_what_a_stalled_standby_lacks_stays_in_redis_and_survives_the_failover(
    pair, serve, monkeypatch
):
    primary, standby, url = pair
    school = School(rami := serve(url))
    deleted = school.resigned()
    do_chores(rami)
    game = school.resigned()
    exported = export(school, game).ok
    catch_up(standby, primary)
    standby.crash()
    primary.set("synchronous_standby_names", "*")

    with monkeypatch.context() as impatient:
        impatient.setattr("service.archive.postgresql.WORKER_SECONDS", 0.3)
        assert school.delete(deleted).status == 503
        for _ in range(2):  # The second try finds the rows that the first left on the primary.
            try_chores(rami)
    assert in_redis(rami, game)
    assert primary.ask(f"SELECT count(*) {WAITING_FOR_A_STANDBY}") == 0

    primary.crash()
    standby.start().ask("SELECT pg_promote()")
    try_chores(rami)
    do_chores(rami)
    assert not in_redis(rami, game)
    assert export(school, game).ok == exported
    assert export(school, deleted).status == 404
    assert [result["game_id"] for result in school.portal.get("/v1/results").ok["items"]] == [
        game["id"]
    ]


def test_a_failover_to_a_standby_that_lags_is_refused_by_name(pair, serve):
    primary, standby, url = pair
    school = School(rami := serve(url))
    catch_up(standby, primary)
    standby.crash()
    game = school.resigned()
    do_chores(rami)

    primary.crash()
    standby.start().ask("SELECT pg_promote()")

    assert [export(school, game).status for _ in range(3)] == [503] * 3
    assert "It is older than the store" in warnings(rami)
    with pytest.raises(StartupError, match="It is older than the store"):
        serve(url)


def test_a_switchover_is_followed_though_the_old_primary_keeps_its_connections(pair, serve):
    primary, standby, url = pair
    school = School(rami := serve(url))
    catch_up(standby, primary)
    only_the_primary = serve(url.replace(f"127.0.0.1:{standby.port},", ""))

    primary.set("default_transaction_read_only", "on")
    assert "The archive is read-only" in warnings(only_the_primary)
    standby.ask("SELECT pg_promote()")
    game = school.resigned()
    try_chores(rami)
    do_chores(rami)

    assert not in_redis(rami, game)
    assert export(school, game).ok
    assert "archive" not in warnings(rami)


@pytest.mark.parametrize("pooled", [False, True])
def test_a_commit_whose_wait_was_cancelled_is_not_confirmed(postgresql, pooled):
    url = postgresql.new_database()
    for setting in ("synchronous_commit = local", "client_min_messages = error"):
        postgresql.ask(f"ALTER DATABASE {url.rpartition('/')[2]} SET {setting}")

    def write(**options):
        with database.writing(**options):
            pass

    with (
        PgBouncer(postgresql) as pooler,
        closing(Database(pooler.before(url) if pooled else url)) as database,
        ThreadPoolExecutor(1) as pool,
    ):
        write()
        postgresql.set("synchronous_standby_names", "absent")
        try:
            write(durable=False)
            # The checkpointer tells the other processes that there is a standby to wait for.
            postgresql.ask("CHECKPOINT")
            writing = pool.submit(write)
            wait_for(
                lambda: postgresql.ask(f"SELECT pg_cancel_backend(pid) {WAITING_FOR_A_STANDBY}")
            )
            assert "No standby confirmed" in writing.exception().cause
        finally:
            postgresql.set("synchronous_standby_names", "")


def test_games_are_archived_read_and_deleted_behind_pgbouncer(postgresql, serve):
    with PgBouncer(postgresql) as pooler:
        school = School(rami := serve(pooler.before(postgresql.new_database())))
        game = school.resigned()
        exported = export(school, game).ok
        do_chores(rami)

        assert not in_redis(rami, game)
        for _ in range(10):  # psycopg would prepare a statement at its fifth use.
            assert export(school, game).ok == exported
            with rami.services.archive.database.writing() as connection:
                assert connection.exec_driver_sql("SELECT count(*) FROM games").scalar() == 1
        assert school.delete(game).status == 204
        assert export(school, game).status == 404


def test_a_statement_that_is_given_up_on_ends_on_the_server(postgresql, monkeypatch):
    monkeypatch.setattr("service.archive.postgresql.WORKER_SECONDS", 0.3)

    with closing(Database(postgresql.new_database())) as database:
        with pytest.raises(ArchiveUnavailable), database.reading() as connection:
            connection.exec_driver_sql("SELECT pg_sleep(60)")

        assert not postgresql.ask("SELECT pid FROM pg_stat_activity WHERE wait_event = 'PgSleep'")


@pytest.mark.parametrize(
    ("url", "host", "port"),
    [
        ("postgresql://rami:a,b/c@one:1,two/rami", "one,two", "1,5432"),
        ("postgres://[::1]:1, [::2]:2/rami?sslmode=require", "::1,::2", "1,2"),
        ("postgresql://rami:a,b/c@one:1/rami", "one", 1),
    ],
)
def test_a_url_may_name_several_hosts(url, host, port):
    engine = Database(url).engine
    _, options = engine.dialect.create_connect_args(engine.url)

    assert (options["host"], options["port"], options["dbname"]) == (host, port, "rami")
    assert options.get("password") == ("a,b/c" if "@" in url else None)
