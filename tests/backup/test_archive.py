"""Backups of a store with an archive and ledgers, both of which move during the copy."""

import json
import sys

import pytest
from sqlalchemy import update

from service.archive import schema
from service.backup import tables
from service.backup.errors import BackupError
from service.backup.taking import take_backup
from service.store import keys
from service.store.backup import dump_guards
from tests.archive.databases import PostgreSQL
from tests.archive.school import do_chores, in_redis, rows
from tests.backup.world import Meanwhile, World, back_up, restore

STEPS = [
    "Copying the archive's feed",
    "Copying pointers",
    "Copying games",
    "Copying tombstones",
    "Copying the archive's games",
    "Copying people",
]


def sqlite(path):
    return {"RAMI_ARCHIVE_URL": f"sqlite:///{path}"}


@pytest.fixture
def settings(tmp_path):
    return {**sqlite(tmp_path / "old.db"), "RAMI_ARCHIVE_AFTER_SECONDS": "0"}


@pytest.fixture
def world(rami):
    world = World.on(rami, webhook_url=None)
    do_chores(rami, after=3)
    assert not in_redis(rami, world.ended)
    return world


def ledger_of(portal):
    """Each entry's game, and whether it is a deletion. Every game must be accounted for."""
    _, *lines, _ = map(json.loads, portal.get("/v1/ledger/bundle").text.splitlines())
    assert all(line["export"] or line["deleted_by"] for line in lines)
    return [(line["game_id"], line["deleted_by"] == line["sequence"]) for line in lines]


def test_a_backup_crosses_from_sqlite_to_postgresql_and_back(
    rami, world, restored, empty, tmp_path, monkeypatch
):
    monkeypatch.setattr(tables, "_PAGE", 2)
    deleted, _, _ = (world.ended_game() for _ in range(3))
    assert world.portal.request("DELETE", f"/v1/games/{deleted['id']}").status == 204
    do_chores(rami, after=3)
    entries = ledger_of(world.portal)

    with PostgreSQL() as server:
        second = restored(back_up(rami, tmp_path / "1"), RAMI_ARCHIVE_URL=server.new_database())
        assert world.answers(second) == world.answers(rami)
        back_up(second, tmp_path / "2")
    empty.flushdb()
    third = restored(tmp_path / "2", **sqlite(tmp_path / "new.db"))

    assert world.answers(third) == world.answers(rami)
    assert all(rows(third, name) == rows(rami, name) > 0 for name in ("games", "feed", "results"))
    assert ledger_of(world.portal.via(third.client)) == entries


def test_a_restore_raises_the_ledgers_epoch_and_keeps_its_head(world, backup, restored, tmp_path):
    new = restored(backup, **sqlite(tmp_path / "new.db"))

    before = world.portal.get("/v1/ledger/checkpoint").ok
    after = world.portal.via(new.client).get("/v1/ledger/checkpoint").ok
    assert (after["epoch"], after["size"], after["hash"]) == (2, 1, before["hash"])


@pytest.mark.parametrize("step", STEPS)
def test_a_game_that_ends_and_is_archived_meanwhile_is_neither_lost_nor_doubled(
    rami, world, restored, tmp_path, step
):
    def end_and_archive():
        assert world.tom.move(world.live, "resign").ok
        do_chores(rami, after=3)
        assert not in_redis(rami, world.live)

    folder = back_up(rami, tmp_path / "backup", Meanwhile(step, end_and_archive))

    new = restored(folder, **sqlite(tmp_path / "new.db"))
    portal = world.portal.via(new.client)
    has_ended = step not in STEPS[-2:]  # By then the archive's snapshot has begun.
    assert (portal.game(world.live)["status"] == "ended") == has_ended
    ended = [world.ended["id"], world.live["id"]][: 1 + has_ended]
    assert [result["game_id"] for result in portal.get("/v1/results").ok["items"]] == ended
    assert ledger_of(portal) == [(id, False) for id in ended]
    assert portal.get(f"/v1/players/{world.lea.id}/stats").ok["games"] == len(ended)
    assert json.loads((folder / "manifest.json").read_text())["games"] == 4


@pytest.mark.parametrize("archived", [True, False])
@pytest.mark.parametrize("step", STEPS[1:])
def test_a_game_that_is_deleted_meanwhile_is_either_there_or_recorded_as_deleted(
    rami, world, restored, tmp_path, step, archived
):
    game = world.ended if archived else world.ended_game()
    path = f"/v1/games/{game['id']}"
    delete = Meanwhile(step, lambda: world.portal.request("DELETE", path))

    new = restored(back_up(rami, tmp_path / "backup", delete), **sqlite(tmp_path / "new.db"))

    portal, is_deleted = world.portal.via(new.client), step not in STEPS[-2:]
    assert portal.get(path).status == (404 if is_deleted else 200)
    assert ((game["id"], True) in ledger_of(portal)) == is_deleted
    assert (game["id"] in portal.get("/v1/results").text) != is_deleted


def test_an_archive_that_is_not_empty_is_refused_and_left_as_it_was(
    rami, backup, empty, settings, tmp_path
):
    with pytest.raises(BackupError, match="archive is not empty"):
        restore(backup, empty, tmp_path / "new", **settings)

    assert rows(rami, "games") == 1


def test_a_killed_restore_can_be_run_again_and_clears_no_other_archive(
    rami, world, backup, empty, restored, settings, tmp_path, monkeypatch
):
    def die():
        killed.setattr(dump_guards, "clear", lambda _: sys.exit())  # It tidies nothing up.
        sys.exit()

    archive = sqlite(tmp_path / "new.db")
    with monkeypatch.context() as killed, pytest.raises(SystemExit):
        restore(backup, empty, tmp_path, show=Meanwhile("Verifying logs", die), **archive)
    empty.set(keys.RESTORE_LOCK, "the killed one's", px=200)

    with pytest.raises(BackupError, match="archive is not empty"):
        restore(backup, empty, tmp_path, **settings)
    assert world.answers(restored(backup, **archive)) == world.answers(rami)


def test_an_interrupted_restore_can_be_run_again(rami, world, backup, empty, restored, tmp_path):
    def interrupt():
        raise KeyboardInterrupt

    archive = sqlite(tmp_path / "new.db")
    with pytest.raises(KeyboardInterrupt):
        restore(backup, empty, tmp_path, show=Meanwhile("Verifying logs", interrupt), **archive)

    assert world.answers(restored(backup, **archive)) == world.answers(rami)


def test_a_store_is_not_backed_up_without_its_archive(rami, world, tmp_path):
    with pytest.raises(BackupError, match="Set RAMI_ARCHIVE_URL"):
        take_backup(rami.store, None, rami.settings.signing_keys_file, tmp_path / "backup")


def test_an_archived_log_that_was_already_damaged_is_named(rami, world, empty, tmp_path):
    with rami.services.archive.database.writing() as connection:
        connection.execute(update(schema.games).values(last_hash="00" * 32))
    folder, faults = back_up(rami, tmp_path / "backup"), []

    restore(folder, empty, tmp_path / "new", faults=faults, **sqlite(tmp_path / "new.db"))

    assert faults == [f"Game {world.ended['id']} does not verify. Its archived log is damaged."]
