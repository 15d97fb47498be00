"""What SQLite's main file holds, and what its side files do not."""

import sqlite3
import subprocess
from contextlib import closing

import pytest

from service.archive.database import Database
from service.archive.errors import WrongArchive
from tests.archive.test_database import read, write
from tests.processes import wait_for


@pytest.fixture
def file(tmp_path):
    return tmp_path / "archive.db"


@pytest.fixture
def database(file):
    """Another process has the file open too, so that SQLite never tidies up by itself."""
    with closing(Database(f"sqlite:///{file}")) as database:
        database.identify(create=True)
        write(database, "CREATE TABLE notes AS SELECT 'a secret' AS text")
        with closing(sqlite3.connect(file)) as other:
            other.execute("SELECT * FROM notes").fetchall()
            yield database


def on_the_disk(file):
    return b"".join(map(contents, file.parent.glob(f"{file.name}*")))


def contents(file):
    """Closing the file in this process would drop SQLite's locks on it."""
    return subprocess.check_output(["cat", file])


@pytest.mark.parametrize("durable", [True, False])
def test_what_is_deleted_leaves_every_file_once_no_reader_needs_it(
    database, file, monkeypatch, durable
):
    database.close()
    monkeypatch.setattr("service.archive.sqlite._EMPTY_THE_WAL_SECONDS", 0.01)

    with database.reading(snapshot=True) as backup:
        backup.exec_driver_sql("SELECT * FROM notes").all()
        write(database, "DELETE FROM notes", durable=durable)
        first_try = database._backend._emptying
        wait_for(lambda: database._backend._emptying not in (first_try, None))
        assert b"a secret" in on_the_disk(file)

    wait_for(lambda: b"a secret" not in on_the_disk(file))


def test_after_a_close_the_main_file_holds_everything(database, file, tmp_path):
    database.close()
    (tmp_path / "copy.db").write_bytes(contents(file))

    with closing(Database(f"sqlite:///{tmp_path}/copy.db")) as copy:
        assert read(copy, "SELECT * FROM notes") == ["a secret"]


def test_nothing_is_committed_to_a_file_that_has_been_deleted(database, file):
    file.unlink()

    with pytest.raises(WrongArchive):
        write(database, "INSERT INTO notes VALUES ('lost')")


def test_a_commit_reaches_the_drive_on_macos(database):
    assert read(database, "PRAGMA fullfsync") == [1]
