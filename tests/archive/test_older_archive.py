"""An archive that has been put back to an earlier time, alone."""

import sqlite3
from contextlib import closing, suppress

import pytest

from service.archive.database import Database
from service.archive.errors import ArchiveUnavailable, OlderArchive
from service.archive.opening import accept_the_loss
from service.backup.taking import take_backup
from service.runtime.settings import StartupError
from tests.archive.school import ON_SQLITE, do_chores, in_redis, rows

pytestmark = ON_SQLITE


def copy(source, target):
    with closing(sqlite3.connect(source)) as one, closing(sqlite3.connect(target)) as other:
        one.backup(other)


def status(school, game):
    return school.portal.get(f"/v1/games/{game['id']}").status


@pytest.fixture
def games(rami, school, tmp_path):
    """One that the archive still has, and one that only `newer.db` has."""
    kept = school.resigned()
    do_chores(rami)
    copy(tmp_path / "archive.db", tmp_path / "older.db")
    lost = school.resigned()
    do_chores(rami)
    copy(tmp_path / "archive.db", tmp_path / "newer.db")
    copy(tmp_path / "older.db", tmp_path / "archive.db")
    return kept, lost


def test_a_running_process_refuses_it_until_the_newer_one_is_back(rami, school, games, tmp_path):
    recent = school.resigned()
    with suppress(ArchiveUnavailable):
        do_chores(rami)

    assert [status(school, game) for game in (*games, recent)] == [503, 503, 200]
    assert school.portal.get("/v1/results").status == 503
    assert "It is older than the store" in " ".join(rami.client.get("/readyz").ok["warnings"])

    copy(tmp_path / "newer.db", tmp_path / "archive.db")
    do_chores(rami)
    assert [status(school, game) for game in (*games, recent)] == [200, 200, 200]
    assert not in_redis(rami, recent)


def test_it_is_neither_started_on_nor_backed_up(rami, games, archive_url, tmp_path):
    with pytest.raises(StartupError, match=r"older than the store.*--accept-older-archive"):
        rami.another(RAMI_ARCHIVE_URL=archive_url)
    rami.store.upgrade.mark(rami.clock.now())
    with closing(Database(archive_url)) as archive, pytest.raises(OlderArchive):
        take_backup(rami.store, archive, rami.settings.signing_keys_file, tmp_path / "b")


def test_a_copy_from_before_commits_were_stamped_is_older_too(rami, archive_url, tmp_path):
    with closing(sqlite3.connect(tmp_path / "archive.db")) as connection:
        connection.execute("DROP TABLE commits")

    with pytest.raises(StartupError, match="older than the store"):
        rami.another(RAMI_ARCHIVE_URL=archive_url)


def test_the_operator_can_go_on_without_what_is_lost(rami, school, games):
    kept, lost = games

    assert accept_the_loss(rami.settings, rami.store)
    assert not accept_the_loss(rami.settings, rami.store)
    recent = school.resigned()
    do_chores(rami)

    assert [status(school, game) for game in (kept, lost, recent)] == [200, 404, 200]
    assert not in_redis(rami, recent)
    results = school.portal.get("/v1/results").ok["items"]
    assert [result["game_id"] for result in results] == [kept["id"], recent["id"]]
    assert school.portal.get("/v1/ledger/checkpoint").ok["epoch"] == 2


def test_an_erasure_that_was_lost_with_the_newer_archive_is_made_again(rami, school, tmp_path):
    school.resigned()
    do_chores(rami)
    copy(tmp_path / "archive.db", tmp_path / "older.db")
    assert school.portal.request("DELETE", f"/v1/players/{school.tom.id}").status == 204
    do_chores(rami)
    copy(tmp_path / "older.db", tmp_path / "archive.db")

    accept_the_loss(rami.settings, rami.store)
    do_chores(rami)

    assert rows(rami, "stats_totals") == school.stats(school.lea)["games"] == 1
