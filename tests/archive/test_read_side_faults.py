"""The read side when its database, or its disposable file, lets it down."""

import subprocess
import threading
from contextlib import contextmanager

import pytest

from service.archive.database import in_turn
from service.archive.errors import ArchiveUnavailable
from service.projections.read_side import CACHE_FILE
from tests.archive.school import ALSO_WITHOUT_AN_ARCHIVE, do_chores, rows
from tests.archive.test_database import write
from tests.processes import wait_for

NO_ARCHIVE = pytest.mark.parametrize("kind", [None])


@contextmanager
def refusing_rows(rami, table):
    database = rami.services.read_side.database
    if database.engine.name == "sqlite":
        start = f"CREATE TRIGGER no BEFORE INSERT ON {table} BEGIN SELECT RAISE(ABORT, 'No'); END"
        end = "DROP TRIGGER no"
    else:
        start = f"ALTER TABLE {table} ADD CONSTRAINT no CHECK (false) NOT VALID"
        end = f"ALTER TABLE {table} DROP CONSTRAINT no"
    write(database, start)
    yield
    write(database, end)


def results(school):
    return [result["game_id"] for result in school.portal.get("/v1/results").ok["items"]]


def held_up(rami):
    warnings = rami.client.get("/readyz").ok["warnings"]
    return [line.split(": ")[1].split(".")[0] for line in warnings if "Projections" in line]


@ALSO_WITHOUT_AN_ARCHIVE
def test_a_feed_that_cannot_be_copied_is_named(rami, school):
    first = school.resigned()
    do_chores(rami, after=60)
    assert held_up(rami) == []

    with refusing_rows(rami, "feed"):
        second = school.resigned()
        rami.clock.advance(60)
        assert school.portal.get("/v1/results").error == (503, "unavailable")
        assert held_up(rami) == ["feed"]

    assert results(school) == [first["id"], second["id"]]
    do_chores(rami, after=0)
    assert held_up(rami) == []


@ALSO_WITHOUT_AN_ARCHIVE
def test_a_projection_that_another_process_has_caught_up_is_no_longer_named(rami, school):
    worker = rami.another(RAMI_ARCHIVE_URL=rami.settings.archive_url or "")
    do_chores(worker, after=0)
    with refusing_rows(rami, "results"):
        school.resigned()
        assert school.portal.get("/v1/results").status == 503
        assert held_up(rami) == ["results"]
    do_chores(worker, after=0)

    school.resigned()
    worker.services.read_side.copy_the_feed()

    assert held_up(rami) == []


def test_nobody_queues_for_long_behind_work_that_is_stuck():
    lock = threading.Lock()

    with in_turn(lock), pytest.raises(ArchiveUnavailable), in_turn(lock, 0.01):
        pass

    assert not lock.locked()


@NO_ARCHIVE
@pytest.mark.parametrize("pattern", [CACHE_FILE, f"{CACHE_FILE}*"])
def test_the_cache_may_be_deleted_under_two_running_processes(rami, school, tmp_path, pattern):
    other = rami.another()
    rami.follow_the_feed(), other.follow_the_feed()
    portals = [school.portal, school.portal.via(other.client)]
    games = [school.resigned()["id"]]
    assert all(portal.get("/v1/results").ok["items"] for portal in portals)

    for file in tmp_path.glob(pattern):
        file.unlink()

    for portal in portals * 2:
        games.append(school.resigned()["id"])
        portal.get("/v1/results")  # This one may be the 503 by which the process finds out.
        assert [result["game_id"] for result in portal.get("/v1/results").ok["items"]] == games
    assert (tmp_path / CACHE_FILE).exists()


@NO_ARCHIVE
def test_an_api_process_keeps_up_its_cache_though_nobody_reads_it(rami, school):
    do_chores(rami, after=0)
    del rami.services.read_side.start  # As in a real process, a request starts the thread.

    school.resigned()

    wait_for(lambda: rows(rami, "results") == 1)


@NO_ARCHIVE
def test_a_cache_is_removed_once_there_is_an_archive(rami, school, tmp_path):
    game = school.resigned()
    assert results(school) == [game["id"]]

    later = rami.another(RAMI_ARCHIVE_URL=f"sqlite:///{tmp_path}/archive.db")

    assert not list(tmp_path.glob(f"{CACHE_FILE}*"))
    school.portal = school.portal.via(later.client)
    assert results(school) == [game["id"]]


@pytest.mark.parametrize("kind", [None, "sqlite"])
def test_an_erased_players_statistics_leave_every_file_unasked(rami, school, tmp_path, monkeypatch):
    def on_the_disk():  # Closing a file in this process would drop SQLite's locks on it.
        return subprocess.run(["cat", *tmp_path.glob("*.*")], capture_output=True).stdout

    monkeypatch.setattr("service.archive.sqlite._EMPTY_THE_WAL_SECONDS", 0.01)
    school.resigned()
    do_chores(rami)
    # The feed keeps the id alone. In a row of statistics, level 1 takes no byte.
    row = bytes.fromhex(school.tom.id) + b"people"
    assert row in on_the_disk()

    assert school.portal.request("DELETE", f"/v1/players/{school.tom.id}").status == 204
    do_chores(rami)

    wait_for(lambda: row not in on_the_disk())
