"""Nothing is acknowledged, or told to a portal, before a replica has it."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import pytest
from click.testing import CliRunner
from redis import Redis
from redis.crc import key_slot

from service.application.ageing import archiving
from service.application.streams.following import Follower
from service.cli.main import main
from service.projections import feed
from service.store import STORE_ERRORS, connect, keys
from service.store.client import replicas
from service.store.client.batching import BatchingRedis
from service.store.client.confirming import confirm
from service.store.client.connection import pipeline
from service.store.client.replicas import Unconfirmed
from tests.in_process import Service
from tests.portals.games import cancelled_game, seat_two
from tests.portals.receiver import Receiver
from tests.processes import program, wait_for
from tests.resilience.groups import Cluster, Node, SentinelGroup
from workers.webhooks.courier import Courier

UNAVAILABLE = (503, "unavailable")


@pytest.fixture(autouse=True)
def replicas_are_noticed_at_once(monkeypatch):
    monkeypatch.setattr(replicas, "_ALONE_SECONDS", 0)


# Valkey's WAIT is that of Redis 7.2 and later, which differs from 7.0's.
@pytest.fixture(scope="module", params=["redis-server", "valkey-server"])
def pair(request, tmp_path_factory):
    server, folder = program(request.param), tmp_path_factory.mktemp("pair")
    with Node(folder / "1", server=server) as primary, Node(folder / "2", server=server) as replica:
        yield primary, replica


@pytest.fixture(params=[Redis, BatchingRedis])
def redis(request, pair):
    primary, replica = pair
    primary.client.flushall()
    replica.replicate(primary)
    wait_for(lambda: primary.client.wait(1, 100))
    client = connect(primary.url, client=request.param)
    yield client
    client.connection_pool.disconnect()


@contextmanager
def cut_off(replica, wait_ms=20):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(replicas, "_WAIT_MS", wait_ms)
        os.kill(replica.pid, signal.SIGSTOP)
        try:
            yield
        finally:
            os.kill(replica.pid, signal.SIGCONT)


def test_a_move_and_its_retries_get_503_until_the_replica_has_it(rami, pair):
    lea, _, game = rami.duel()
    elsewhere = lea.via(rami.another().client)

    with cut_off(pair[1]):
        for caller in (lea, lea, elsewhere):
            rami.redis.connection_pool.disconnect()  # The retry has not the connection that wrote.
            assert caller.move(game, "draw", pile="stock", key="once").error == UNAVAILABLE
        assert lea.game(game)["status"] == "playing"
        assert "No replica" in rami.client.get("/readyz").json["detail"]

    assert lea.move(game, "draw", pile="stock", key="once").ok["version"] == game["version"] + 1
    assert pair[1].client.xlen(keys.log(game["id"])) == game["version"] + 1
    assert "replica" not in str(rami.client.get("/readyz").ok["warnings"])


def test_so_do_erasures_bans_revocations_and_creations_however_often_they_are_sent(rami, pair):
    portal, guest = rami.portal(), rami.guest()
    lea, tom, _ = seat_two(portal)
    requests = [
        (portal, "PATCH", f"/v1/players/{lea.id}", {"banned": True}),
        (portal, "DELETE", f"/v1/players/{tom.id}/tokens", None),
        (portal, "DELETE", f"/v1/players/{tom.id}", None),
        (guest, "DELETE", "/v1/players/me", None),
        (portal, "DELETE", f"/v1/players/{'0' * 20}", None),  # As once an erasure is complete.
        (portal, "POST", "/v1/games", {"level": 1}),
    ]

    with cut_off(pair[1]):
        for caller, method, path, body in requests * 2:
            assert caller.request(method, path, body, key="once").error == UNAVAILABLE


def test_a_command_fails_and_says_why(rami, pair, tmp_path):
    rami.portal("Acme")
    settings = {"RAMI_REDIS_URL": pair[0].url, "RAMI_DATA_DIR": str(tmp_path)}
    assert CliRunner().invoke(main, ["portal", "list"], env=settings).exit_code == 0

    with cut_off(pair[1]):
        done = CliRunner().invoke(main, ["portal", "revoke", "Acme"], env=settings)

    assert (done.exit_code, "No replica of Redis confirms" in done.output) == (1, True)


def test_a_webhook_waits_for_the_replica(rami, pair, monkeypatch):
    with Receiver() as receiver:
        portal = rami.portal("Acme", receiver.start().url)
        cancelled_game(portal)
        # Claiming is a write. What is tested is an append that comes just after it.
        claims = [rami.store.deliveries.claim(portal.id, rami.clock.now(), 1000)] * 2
        monkeypatch.setattr(rami.store.deliveries, "claim", lambda *_: (claims or [None]).pop())

        with cut_off(pair[1]), pytest.raises(Unconfirmed):
            Courier(rami.services).deliver_due(portal.id)
        assert receiver.posts == []

        Courier(rami.services).deliver_due(portal.id)
        assert len(receiver.posts) == 1


def test_so_does_a_stream(rami, pair):
    lea, tom, game = rami.duel()
    caller = rami.services.authenticator.admit_bearer(tom.token)
    with closing(Follower(rami.services, caller, game["id"], game["version"])) as follower:
        with cut_off(pair[1]):
            assert lea.move(game, "draw", pile="stock").error == UNAVAILABLE
            with pytest.raises(Unconfirmed):
                follower.next_entries(30)

        assert [entry.event.type for page in follower.next_entries(0) for entry in page] == ["drew"]


@pytest.mark.parametrize("archive", ["", "sqlite:///{}/archive.sqlite3"])
def test_so_do_the_feeds_copy_and_the_archiver(redis, pair, tmp_path, archive):
    with closing(Service(redis, tmp_path, RAMI_ARCHIVE_URL=archive.format(tmp_path))) as rami:
        services = rami.services
        game_id = cancelled_game(rami.portal())["id"]

        with cut_off(pair[1]):
            with pytest.raises(Unconfirmed):
                services.read_side.copy_the_feed()
            if archive:
                with pytest.raises(Unconfirmed):
                    archiving.move(services, services.tables, [services.tables.load_whole(game_id)])
                assert services.archive.games.fates([game_id]) == {}
        with services.read_side.database.reading() as connection:
            assert feed.facts_after(connection, 0, 10) == []


def test_no_clock_runs_while_moves_are_refused(rami, pair):
    lea, _, game = rami.duel(options={"turn_seconds": 10})

    with cut_off(pair[1]):
        rami.work(after=60)

    assert lea.game(game)["version"] == game["version"]


def test_a_write_that_waits_holds_up_no_read(redis, pair):
    redis.set("rami:first", 1)
    with ThreadPoolExecutor() as threads, cut_off(pair[1], wait_ms=1900):
        write = threads.submit(pipeline(redis).set("rami:second", 2).get("rami:first").execute)
        wait_for(lambda: redis.get("rami:second"))
        assert not write.done()
        os.kill(pair[1].pid, signal.SIGCONT)
        assert write.result() == [True, b"1"]


def test_what_was_read_before_a_failed_wait_is_not_confirmed_by_the_next_primary(pair):
    pair[1].replicate(pair[0])
    wait_for(lambda: pair[0].client.wait(1, 100))
    redis = connect(pair[0].url, client=BatchingRedis)
    confirm(redis)
    with ThreadPoolExecutor() as threads, cut_off(pair[1], wait_ms=1900):
        threads.submit(redis.set, "rami:at-risk", 1)
        [waiting] = wait_for(lambda: [c for c in pair[0].client.client_list() if "b" in c["flags"]])
        queued = threads.submit(confirm, redis)
        wait_for(lambda: redis._senders[True]._queue.qsize())
        pair[0].client.client_kill_filter(_id=waiting["id"])
        os.kill(pair[1].pid, signal.SIGCONT)

        assert isinstance(queued.exception(), STORE_ERRORS)


def test_once_the_last_replica_is_dropped_play_goes_on_and_readiness_says_so(rami, pair):
    lea, _, game = rami.duel()

    with cut_off(pair[1]):
        pair[0].client.client_kill_filter(_type="replica")

        assert lea.move(game, "draw", pile="stock").status == 200
        assert "no replica online" in str(rami.client.get("/readyz").ok["warnings"])


def test_a_user_who_may_not_wait_plays_on_with_a_warning(rami, pair):
    lea, _, game = rami.duel()
    pair[0].client.execute_command("ACL SETUSER default -wait")
    try:
        assert lea.move(game, "draw", pile="stock").status == 200
        assert "forbids WAIT" in str(rami.client.get("/readyz").ok["warnings"])
    finally:
        pair[0].client.execute_command("ACL SETUSER default +wait")


def test_with_no_replica_nothing_waits_and_nothing_warns(tmp_path):
    with Node(tmp_path) as alone:
        service = Service(connect(alone.url), tmp_path)
        service.duel()
        assert "replica" not in str(service.client.get("/readyz").ok["warnings"])
        service.close()
        assert "cmdstat_wait" not in alone.client.info("commandstats")


def test_a_primary_whose_replica_sentinel_has_just_promoted_acknowledges_nothing(tmp_path):
    with SentinelGroup() as group:
        redis, written = connect(group.start(tmp_path, sentinels=1).url), []
        group.sentinels[0].client.execute_command("SENTINEL FAILOVER", "rami")

        def write_until_the_new_primary_takes_one():
            key = f"rami:{len(written)}"
            was_moved = not redis.connection_pool.is_misplaced(group.replica)
            try:
                written.append(redis.set(key, 1) and key)
            except STORE_ERRORS:
                return False
            return was_moved

        wait_for(write_until_the_new_primary_takes_one)
        assert redis.exists(*written) == len(written)


def test_on_a_cluster_a_write_waits_for_its_own_primarys_replica(tmp_path):
    with Cluster() as cluster:
        redis = connect(cluster.start(tmp_path).url)
        guarded, other = "rami:{a}:key", "rami:{b}:key"
        replica = cluster.add_replica(primary := cluster.owner_of(key_slot(b"a")))
        wait_for(lambda: primary.client.wait(1, 100))
        assert cluster.owner_of(key_slot(b"b")) is not primary

        with cut_off(replica):
            assert redis.set(other, 1)
            both = pipeline(redis).set(guarded, 1).set(other, 1)
            for write in (lambda: redis.set(guarded, 1), both.execute, lambda: confirm(redis)):
                with pytest.raises(Unconfirmed):
                    write()
        confirm(redis)
