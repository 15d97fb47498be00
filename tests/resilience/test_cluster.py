from collections import Counter
from contextlib import closing, suppress

import pytest
from redis.crc import key_slot

from benchmarks.chaos.checks import failures
from benchmarks.chaos.site import Site
from service.store import STORE_ERRORS, connect, keys
from service.store.logs.notices import LOOK_AGAIN, Notices
from tests.in_process import Service
from tests.processes import RedisServer, Worker, wait_for
from tests.push.playing import step
from tests.resilience.groups import Cluster
from tests.workers.dispatching import Dispatching


@pytest.fixture
def cluster(tmp_path):
    with Cluster() as cluster:
        yield cluster.start(tmp_path)


@pytest.fixture
def service(cluster, tmp_path):
    service = Service(connect(cluster.url), tmp_path, RAMI_RATE_LIMITS="off")
    yield service
    service.close()


def slot_of(game):
    return key_slot(keys.log(game["id"]).encode())


def games_on(node):
    return len(node.client.keys(keys.all_logs()))


def test_play_goes_on_while_a_fourth_node_is_added_and_given_slots(cluster, tmp_path):
    with RedisServer(tmp_path / "queue") as queue, Site(tmp_path, cluster.url, queue.url) as site:
        site.start_playing(tables=8)
        site.play(moves=50)

        new = cluster.add_node()
        # First the slots that are in use just now, then others, with the operator's own tool.
        live = {slot_of({"id": record.id}) for record in site.crowd.records[-8:]}
        for slot in live | {key_slot(site.portal.id.encode())}:
            source = cluster.owner_of(slot)
            cluster.begin_moving(slot, source, new)
            site.play(moves=1)
            cluster.finish_moving(slot, source, new)
        cluster.reshard(cluster.nodes[0], new, slots=300)
        site.play(moves=50)

        evidence = site.evidence()
        assert failures(evidence) == {}
        assert games_on(new) >= len(live)
        rebuilt = site.apis[0].rami("rebuild")
        assert f"Games rebuilt: {len(evidence.records)}. " in rebuilt.stdout
        assert site.portal.get("/readyz").ok["store"]["durability"] == "everysec"
        assert "rami_live_games 0.0" in site.portal.with_token("chaos").get("/metrics").text


def test_games_spread_evenly_over_the_primaries(cluster, service):
    player = service.guest()
    for _ in range(600):
        player.create(bots=["easy"])

    partitions = Counter(cluster.owner_of(key_slot(tag.encode())) for tag in keys.PARTITIONS)
    games = [games_on(node) for node in cluster.nodes]
    print(f"Partitions: {[partitions[node] for node in cluster.nodes]}. Games: {games}.")
    assert sorted(partitions.values()) == [21, 21, 22]
    assert sum(games) == 600
    assert min(games) > 130  # More than five standard deviations below the mean.


def test_a_game_whose_keys_are_on_two_nodes_takes_no_move_until_they_are_together(cluster, service):
    lea, _, game = service.duel()
    slot, new = slot_of(game), cluster.add_node()
    source = cluster.owner_of(slot)
    cluster.begin_moving(slot, source, new)
    cluster.move_keys(source, new, [keys.log(game["id"])])

    assert lea.move(game, "draw", pile="stock", key="once").error == (503, "unavailable")
    assert lea.game(game) == game

    cluster.finish_moving(slot, source, new)
    for _ in range(2):
        assert lea.move(game, "draw", pile="stock", key="once").ok["version"] == game["version"] + 1


def test_a_partition_on_the_move_holds_up_no_other(cluster, service, redis):
    held, other = service.duel()[2], service.duel()[2]
    while slot_of(other) == slot_of(held):
        other = service.duel()[2]
    source = cluster.owner_of(slot_of(held))
    target = next(node for node in cluster.nodes if node is not source)
    cluster.begin_moving(slot_of(held), source, target)
    dispatcher = Dispatching(service, redis)

    def games_dispatched_after(seconds):
        service.clock.advance(seconds)
        return dispatcher.games()

    dispatched = games_dispatched_after(70)
    assert other["id"] in dispatched
    assert held["id"] not in dispatched
    cluster.finish_moving(slot_of(held), source, target)
    assert held["id"] in games_dispatched_after(1)


def test_a_sweep_finds_work_on_a_node_that_has_no_slot_yet(cluster, service):
    game = service.duel()[2]
    before = service.store.due.next_times()
    source, new = cluster.owner_of(slot_of(game)), cluster.add_node()
    cluster.begin_moving(slot_of(game), source, new)
    cluster.move_keys(source, new, [keys.due(keys.partition(game["id"]))])

    assert service.store.due.next_times() == before != {}


def test_readiness_needs_every_primary_and_comes_back_with_it(cluster, service):
    lea, _, game = service.duel()
    node = cluster.owner_of(slot_of(game))
    node.stop()
    assert service.client.get("/readyz").error == (503, "unavailable")
    assert lea.move(game, "draw", pile="stock").error == (503, "unavailable")

    node.start()
    wait_for(lambda: lea.move(game, "draw", pile="stock", key="once").status == 200)
    assert service.client.get("/readyz").status == 200


def hand_over(cluster, old, new):
    new.client.execute_command("CLUSTER FAILOVER")
    cluster.wait_for_successor(old, new)


def crash(cluster, old, new):
    old.kill()
    cluster.nodes.remove(old)
    new.client.execute_command("CLUSTER FAILOVER TAKEOVER")
    cluster.wait_for_successor(old, new)


def leave_but_keep_running(cluster, old, new):
    hand_over(cluster, old, new)
    cluster.remove_node(old)


@pytest.mark.parametrize("replace", [hand_over, crash, leave_but_keep_running])
def test_moves_and_notices_follow_a_replica_that_takes_over(cluster, service, replace):
    old = cluster.owner_of(key_slot(keys.NOTICES.encode()))
    lea, tom, game = service.duel(options={"declare": "manual"})
    while cluster.owner_of(slot_of(game)) is not old:
        lea, tom, game = service.duel(options={"declare": "manual"})
    new = cluster.add_replica(old)

    # As in a process that only holds streams: no request tells its client of the change.
    with closing(Notices(connect(cluster.url))) as notices:
        watcher = notices.watch(game["id"])
        assert LOOK_AGAIN in dict(watcher.wait(30)).values()

        replace(cluster, old, new)

        assert LOOK_AGAIN in dict(watcher.wait(30)).values()
        wait_for(lambda: service.client.get("/readyz").status == 200)
        wait_for(lambda: lea.move(game, "draw", pile="stock", key="once").status == 200)
        hashes = []

        def is_a_move_heard():
            # One move is not enough: another call to look again would stand in for its hash.
            hashes.append(step(lea.game(game), lea, tom)["hash"])
            return any(notice in hashes for _, notice in watcher.wait(1))

        wait_for(is_a_move_heard)


@pytest.mark.parametrize("replace", [crash, leave_but_keep_running])
def test_clocks_follow_a_replica_that_takes_over(cluster, service, redis, replace):
    game = service.duel()[2]
    old = cluster.owner_of(slot_of(game))
    dispatcher = Dispatching(service, redis)
    dispatcher.batch()

    replace(cluster, old, cluster.add_replica(old))

    def is_dispatched():
        service.clock.advance(70)
        with suppress(*STORE_ERRORS):
            return game["id"] in dispatcher.games()

    wait_for(is_dispatched)


def test_a_worker_on_a_cluster_asks_for_a_queue_of_its_own(cluster, tmp_path):
    with Worker(tmp_path, cluster.url) as worker:
        assert worker.process.wait(60) == 1
    assert "Set RAMI_QUEUE_URL to a plain Redis." in worker.log
