"""What comes back from a backup, and where it can come back to."""

import stat

import pytest

from service.application.operations.rebuild import rebuild
from service.audit import keyring
from service.audit.keyring import Keyring
from service.backup.errors import BackupError
from service.store import connect, keys
from service.store.operations.upgrade import STORE_FORMAT
from tests.backup.world import Meanwhile, back_up
from tests.clients import play_to_the_end
from tests.processes import wait_for
from tests.resilience.groups import Cluster


def test_every_answer_is_the_same_after_a_restore(rami, world, backup, restored):
    assert world.answers(restored(backup)) == world.answers(rami)


def test_every_key_is_the_same_after_a_restore(rami, backup, restored):
    def without_ledger_heads(snapshot):
        return {key: value for key, value in snapshot.items() if not key.endswith(b":ledger:head")}

    list(rebuild(rami.services))  # As a restore does. It notes a live game's latest version.
    before = without_ledger_heads(rami.snapshot())
    before = {key: value for key, value in before.items() if b"rami:listing:" not in key}

    assert without_ledger_heads(restored(backup).snapshot()) == before


def test_a_backup_changes_nothing_in_the_store(rami, world, tmp_path):
    rami.redis.set(keys.FORMAT, 1)
    before = rami.snapshot()

    back_up(rami, tmp_path / "backup")

    assert rami.snapshot() == before


def test_a_store_of_an_older_format_is_upgraded_by_the_restore(rami, world, tmp_path, restored):
    rami.redis.set(keys.FORMAT, 1)

    new = restored(back_up(rami, tmp_path / "backup"))

    assert (int(new.redis.get(keys.FORMAT)), new.store.upgrade.steps_left()) == (STORE_FORMAT, [])
    assert world.answers(new) == world.answers(rami)


def test_a_backup_crosses_from_redis_to_a_cluster_to_valkey(
    rami, world, backup, restored, servers, tmp_path
):
    with Cluster() as cluster, connect(servers("valkey").url + "/2") as valkey:
        on_cluster = restored(backup, connect(cluster.start(tmp_path).url))
        assert world.answers(on_cluster) == world.answers(rami)

        valkey.flushdb()
        on_valkey = restored(back_up(on_cluster, tmp_path / "second"), valkey)
        assert world.answers(on_valkey) == world.answers(rami)

        moving = Meanwhile("Copying games", lambda: cluster.begin_moving(0, *cluster.nodes[:2]))
        with pytest.raises(BackupError, match="was resharded meanwhile"):
            back_up(on_cluster, tmp_path / "third", moving)
        with pytest.raises(BackupError, match="is being resharded"):
            back_up(on_cluster, tmp_path / "third")


def test_a_live_game_plays_on_to_its_end(world, backup, restored):
    new = restored(backup)
    assert (new.outcome.live.games, new.outcome.live.tournaments) == (3, 1)

    play_to_the_end(world.live, world.lea.via(new.client), world.tom.via(new.client))

    results = world.portal.via(new.client).get("/v1/results").ok["items"]
    assert results[-1]["game_id"] == world.live["id"]


def test_an_invite_code_still_leads_to_its_table(world, backup, restored):
    friend = restored(backup).guest("Noé")

    assert friend.accept(world.waiting)["id"] == world.waiting["id"]


def test_a_retry_gets_its_first_answer_after_a_restore(world, backup, restored):
    new = restored(backup)
    setup = {"level": 1, "options": {"visibility": "public"}}

    assert world.tom.via(new.client).move(world.ended, "resign", key="giving up").ok == world.ended
    assert world.guest.via(new.client).post("/v1/games", setup, key="first table").ok == (
        world.waiting
    )


def test_cancel_live_ends_every_game_and_tournament_and_pairs_no_other_round(
    world, backup, restored
):
    new = restored(backup, cancel_live=True)
    portal = world.portal.via(new.client)

    reasons = {game["id"]: game["result"]["reason"] for game in portal.get("/v1/games").ok["items"]}
    assert reasons[world.live["id"]] == "cancelled"
    assert reasons[world.ended["id"]] == world.ended["result"]["reason"]
    assert world.guest.via(new.client).game(world.waiting)["result"]["reason"] == "cancelled"
    cup = portal.get(f"/v1/tournaments/{world.tournament['id']}").ok
    assert (cup["status"], cup["round"]) == ("ended", 1)
    assert new.store.due.count() == new.store.tournament_logs.due.count() == 0
    assert len(portal.get("/v1/results").ok["items"]) == len(reasons)


def test_a_key_that_this_release_does_not_know_is_copied_whole(rami, tmp_path, empty, restored):
    fields = {b"\xff\x00%d" % number: bytes(range(256)) for number in range(1700)}
    scores = {b"%d" % number: 2.0**53 - number for number in range(1700)}
    rami.redis.hset(b"rami:later:\xfe", mapping=fields)
    rami.redis.zadd("rami:later:scores", scores)
    rami.redis.set("rami:later:brief", "", ex=1000)
    rami.redis.set("not-ours", "left alone")

    restored(back_up(rami, tmp_path / "backup"))

    assert empty.hgetall(b"rami:later:\xfe") == fields
    assert dict(empty.zrange("rami:later:scores", 0, -1, withscores=True)) == scores
    assert empty.pexpiretime("rami:later:brief") == rami.redis.pexpiretime("rami:later:brief") > 0
    assert not empty.exists("not-ours")


def test_a_key_that_has_expired_since_the_backup_stays_away(rami, tmp_path, empty, restored):
    rami.redis.set("rami:later:brief", "x", px=500)
    folder = back_up(rami, tmp_path / "backup")
    wait_for(lambda: not rami.redis.exists("rami:later:brief"))

    restored(folder)

    assert not empty.exists("rami:later:brief")


def test_only_their_owner_can_read_a_backup_and_the_restored_keys(backup, restored):
    key_file = restored(backup).settings.signing_keys_file

    assert stat.S_IMODE(backup.stat().st_mode) == 0o700
    assert {stat.S_IMODE(file.stat().st_mode) for file in [*backup.iterdir(), key_file]} == {0o600}


def test_another_signing_key_file_is_put_aside(rami, backup, restored, tmp_path):
    other = Keyring.open(path := tmp_path / "keys.json")

    new = restored(backup, RAMI_SIGNING_KEYS_FILE=str(path))

    assert Keyring.read(path).key_id == Keyring.read(rami.settings.signing_keys_file).key_id
    assert Keyring.read(new.outcome.other_keys).key_id == other.key_id


def test_a_signing_key_that_was_rotated_since_is_kept(rami, backup, restored):
    rotated = keyring.rotate(path := rami.settings.signing_keys_file)

    new = restored(backup, RAMI_SIGNING_KEYS_FILE=str(path))

    assert (Keyring.read(path).key_id, new.outcome.other_keys) == (rotated.key_id, None)
