"""What is erased or deleted leaves Redis's own files too."""

import pytest

from service.application.operations.scrubbing import scrub_redis_files
from service.store import connect, keys
from tests.in_process import Service
from tests.processes import DURABLE, RedisServer, wait_for

SECRETS = (b"Quillon", b"pupil-4711", b"homework-0815")


@pytest.fixture(params=[DURABLE, (*DURABLE, "--save", "3600 1")], ids=["aof", "and snapshots"])
def rami(request, tmp_path):
    options = (*request.param, "--rdbcompression", "no")
    with RedisServer(tmp_path / "redis", *options) as server, connect(server.url) as redis:
        yield (service := Service(redis, tmp_path))
        service.close()


def on_disk(rami):
    """Redis deletes the files that it has replaced a moment later, so some may go meanwhile."""
    try:
        files = [path for path in (rami.folder / "redis").rglob("*") if path.is_file()]
        held = b"".join(path.read_bytes() for path in files)
    except FileNotFoundError:
        return on_disk(rami)
    return [secret for secret in SECRETS if secret in held]


def scrub(rami, *, rested=True):
    if rested:
        rami.redis.delete(keys.routine("rest_from_scrubbing"))
    list(scrub_redis_files(rami.services))
    return rami.redis.info("persistence")["aof_rewrites"]


def test_a_name_an_external_id_and_a_reference_leave_the_disk(rami):
    portal = rami.portal()
    pupil = portal.player("Quillon", external_id="pupil-4711")
    game = portal.create(player_ids=[pupil.id], bots=["easy"], reference="homework-0815")
    pupil.move(game, "resign")
    scrub(rami)
    assert {b"Quillon", b"homework-0815"} <= set(on_disk(rami))

    assert portal.request("DELETE", f"/v1/players/{pupil.id}").status == 204
    scrub(rami)
    wait_for(lambda: on_disk(rami) == [b"homework-0815"])

    assert portal.request("DELETE", f"/v1/games/{game['id']}").status == 204
    scrub(rami)
    wait_for(lambda: on_disk(rami) == [])
    assert (rami.folder / "redis/dump.rdb").exists() == bool(rami.redis.config_get("save")["save"])


def test_a_replicas_files_are_scrubbed_too(rami):
    guest, port = rami.guest("Quillon"), rami.redis.info()["tcp_port"]
    rami.redis.config_set("repl-diskless-sync-delay", 0)
    options = (*DURABLE, "--rdbcompression", "no", "--replicaof", "127.0.0.1", port)
    with RedisServer(rami.folder / "redis/replica", *options) as replica:
        wait_for(lambda: replica.client.exists(keys.player(guest.id)))
        wait_for(lambda: rami.redis.info()["slave0"]["state"] == "online")

        wait_for(lambda: guest.request("DELETE", f"/v1/players/{guest.id}").status != 503)
        wait_for(lambda: not replica.client.exists(keys.player(guest.id)))
        scrub(rami)

        wait_for(lambda: on_disk(rami) == [])


def test_a_run_of_erasures_costs_one_rewrite_and_none_is_forgotten(rami):
    guests = [rami.guest("Quillon") for _ in range(5)]
    rewrites = scrub(rami)
    assert scrub(rami) == rewrites  # Nothing has been erased since.

    for guest in guests:
        guest.request("DELETE", f"/v1/players/{guest.id}")
        assert scrub(rami, rested=False) == rewrites + 1

    assert scrub(rami) == rewrites + 2
    wait_for(lambda: on_disk(rami) == [])


def test_an_erasure_during_a_rewrite_gets_another(rami):
    guest = rami.guest("Quillon")
    rami.redis.config_set("rdb-key-save-delay", 20_000)
    steps = scrub_redis_files(rami.services)
    next(steps)

    guest.request("DELETE", f"/v1/players/{guest.id}")
    rami.redis.config_set("rdb-key-save-delay", 0)
    list(steps)

    scrub(rami)
    wait_for(lambda: on_disk(rami) == [])
