"""Tournaments leave Redis, for the archive or for good, before a backup or during it."""

import pytest

from tests.archive.school import do_chores
from tests.archive.test_tournaments import answers, delete, is_in_redis, listed, played
from tests.backup.world import Meanwhile, back_up

STEPS = ["Copying pointers", "Copying games", "Copying people"]


@pytest.fixture
def settings(tmp_path):
    return {"RAMI_ARCHIVE_URL": f"sqlite:///{tmp_path}/old.db"}


@pytest.mark.parametrize("step", STEPS)
def test_a_restore_has_each_tournament_once_and_none_that_was_deleted(
    rami, restored, tmp_path, step
):
    portal = rami.portal()
    archived, deleted = played(rami, portal), played(rami, portal)
    do_chores(rami)
    assert delete(deleted).status == 204
    moving = played(rami, portal)

    folder = back_up(rami, tmp_path / "backup", Meanwhile(step, lambda: do_chores(rami)))
    new = restored(folder, RAMI_ARCHIVE_URL=f"sqlite:///{tmp_path}/new.db")

    assert not is_in_redis(moving)
    assert listed(portal.via(new.client)) == [moving.id, archived.id]
    for room in (archived, moving):
        assert answers(room, new.client) == answers(room, rami.client)
    assert portal.via(new.client).get(deleted.path).status == 404
    assert portal.via(new.client).get("/v1/actions").ok == portal.get("/v1/actions").ok
