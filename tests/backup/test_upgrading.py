"""Backups and restores around an upgrade."""

from contextlib import closing

import pytest

from service.archive.database import Database
from service.backup.errors import BackupError
from service.store import keys
from tests.archive.school import do_chores
from tests.archive.test_database import write
from tests.backup.world import back_up


def upgrade(rami):
    rami.store.upgrade.mark(rami.clock.now())


def test_no_backup_is_taken_while_the_ledgers_are_carried_over(rami, world, tmp_path):
    rami.redis.set(keys.FORMAT, 2)
    upgrade(rami)

    with pytest.raises(BackupError, match="Workers are upgrading"):
        back_up(rami, tmp_path / "backup")


def test_a_backup_that_an_upgrade_overtakes_is_refused(rami, world, tmp_path):
    def upgrade_once(_):
        upgrade(rami)
        do_chores(rami, after=0)

    rami.redis.set(keys.FORMAT, 2)

    with pytest.raises(BackupError, match="upgraded meanwhile"):
        back_up(rami, tmp_path / "backup", upgrade_once)


def test_a_restore_takes_an_empty_archive_in_schema_1(rami, restored, tmp_path):
    archived = rami.another(RAMI_ARCHIVE_URL=f"sqlite:///{tmp_path}/first.db")
    portal = archived.portal()
    backup = back_up(archived, tmp_path / "backup")
    with closing(Database(url := f"sqlite:///{tmp_path}/second.db")) as empty:
        empty.identify(create=True)
        for change in ("DROP TABLE feed", "DROP TABLE checkpoints"):
            write(empty, change)
        write(empty, "UPDATE about SET schema_version = 1")

    after = restored(backup, RAMI_ARCHIVE_URL=url)

    assert portal.via(after.client).get("/v1/results").ok["items"] == []
