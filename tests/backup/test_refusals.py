"""A backup or a restore that cannot be right says why, and leaves nothing half done."""

import json

import pytest
from redis.exceptions import OutOfMemoryError

from service.backup.errors import BackupError, Damaged
from service.runtime.settings import StartupError
from service.store import connect, keys
from service.store.backup import dump_guards
from service.store.operations.health import check_store
from service.store.operations.process_reports import Report
from tests.backup.world import Meanwhile, World, back_up, restore, start
from tests.processes import DURABLE, RedisServer


def flip_a_bit(file):
    content = bytearray(file.read_bytes())
    content[len(content) // 2] ^= 1
    file.write_bytes(content)


def cut_short(file):
    file.write_bytes(file.read_bytes()[:-10])


@pytest.mark.parametrize("damage", [flip_a_bit, cut_short, lambda file: file.unlink()])
def test_damage_to_any_file_is_refused_before_anything_is_written(backup, empty, tmp_path, damage):
    for file in list(backup.iterdir()):
        whole = file.read_bytes()
        damage(file)
        with pytest.raises(BackupError, match=file.name):
            restore(backup, empty, tmp_path / "new")
        file.write_bytes(whole)

    assert empty.dbsize() == 0
    assert not (tmp_path / "new").exists()


def edit_manifest(backup, **changes):
    file = backup / "manifest.json"
    file.write_text(json.dumps(json.loads(file.read_text()) | changes))


def test_a_manifest_that_has_lost_a_part_is_refused(backup, empty, tmp_path):
    edit_manifest(backup, parts={})

    with pytest.raises(Damaged, match="checksum"):
        restore(backup, empty, tmp_path)


def test_a_backup_from_a_newer_release_is_refused(backup, empty, tmp_path):
    edit_manifest(backup, format=3)

    with pytest.raises(BackupError, match="format 3, from a newer Rami"):
        restore(backup, empty, tmp_path)


def test_a_store_that_is_not_empty_is_refused_and_left_as_it_was(rami, backup, tmp_path):
    rami.redis.set(keys.FORMAT, 1)
    before = rami.snapshot()

    with pytest.raises(BackupError, match="not empty"):
        restore(backup, rami.redis, tmp_path / "new")

    assert rami.snapshot() == before


def test_a_store_on_which_a_server_only_started_will_do_once_it_has_stopped(
    rami, world, backup, empty, restored, tmp_path
):
    idle = start(empty, tmp_path / "idle")
    idle.services.heartbeat.beat()
    idle.store.process_reports.report("api", Report("api", idle.clock.now(), {}))
    empty.set("rq:workers", "another program's")
    with pytest.raises(BackupError, match="Rami is running"):
        restore(backup, empty, tmp_path / "idle")

    idle.store.process_reports.withdraw("api")
    idle.close()

    assert world.answers(restored(backup)) == world.answers(rami)
    assert empty.exists("rq:workers")


def test_nothing_else_uses_a_store_while_it_is_being_restored(backup, empty, tmp_path, monkeypatch):
    monkeypatch.setattr(dump_guards, "LOCK_SECONDS", 2)

    def try_everything():
        with pytest.raises(StartupError, match="has not finished"):
            check_store(empty)
        with pytest.raises(BackupError, match="has not finished"):
            restore(backup, empty, tmp_path / "other")

    restore(backup, empty, tmp_path, show=(step := Meanwhile("Verifying logs", try_everything)))

    assert step.done
    check_store(empty)


def interrupt():
    raise KeyboardInterrupt


def test_an_interrupted_restore_leaves_the_store_empty(backup, empty, tmp_path):
    with pytest.raises(KeyboardInterrupt):
        restore(backup, empty, tmp_path / "new", show=Meanwhile("Verifying logs", interrupt))

    assert empty.dbsize() == 0


def test_a_restore_notices_that_a_write_was_lost(world, backup, empty, tmp_path):
    lose = Meanwhile("Verifying the store", lambda: empty.hdel(keys.player(world.lea.id), "name"))

    with pytest.raises(BackupError, match="differs from the backup"):
        restore(backup, empty, tmp_path, show=lose)


def test_a_redis_that_is_too_small_is_left_empty(backup, tmp_path):
    with RedisServer(tmp_path / "small") as server, connect(server.url) as redis:
        shrink = Meanwhile("Verifying the store", lambda: redis.config_set("maxmemory", 1))
        with pytest.raises(OutOfMemoryError):
            restore(backup, redis, tmp_path, show=shrink)

        assert redis.dbsize() == 0


def test_a_log_that_was_already_damaged_is_restored_and_named(rami, world, empty, tmp_path):
    rami.redis.xdel(keys.log(world.live["id"]), "3-0")
    faults = []

    outcome = restore(back_up(rami, tmp_path / "backup"), empty, tmp_path / "new", faults=faults)

    assert faults == [f"Game {world.live['id']} does not verify. Event 3 cannot be read."]
    assert len(outcome.faults) == 1
    assert empty.xrange(key := keys.log(world.live["id"])) == rami.redis.xrange(key)


def test_a_backup_never_writes_into_a_folder_that_holds_something(rami, backup):
    before = {file: file.read_bytes() for file in backup.iterdir()}

    with pytest.raises(BackupError, match="not empty"):
        back_up(rami, backup)

    assert {file: file.read_bytes() for file in backup.iterdir()} == before


def test_an_interrupted_backup_leaves_nothing(rami, world, tmp_path):
    with pytest.raises(KeyboardInterrupt):
        back_up(rami, tmp_path / "backup", Meanwhile("Copying people", interrupt))

    assert not (tmp_path / "backup").exists()


def test_a_store_that_rami_has_never_used_is_not_backed_up(rami, tmp_path):
    rami.redis.flushdb()

    with pytest.raises(BackupError, match="never run on this store"):
        back_up(rami, tmp_path / "backup")


def test_a_restart_of_redis_spoils_a_backup_since_its_scan_may_skip_keys(tmp_path):
    with RedisServer(tmp_path / "redis", *DURABLE) as server, connect(server.url) as redis:
        World.on(rami := start(redis, tmp_path))

        def restart():
            server.stop()
            server.start()
            redis.connection_pool.disconnect()

        with pytest.raises(BackupError, match="Redis restarted"):
            back_up(rami, tmp_path / "backup", Meanwhile("Copying games", restart))
        rami.close()
