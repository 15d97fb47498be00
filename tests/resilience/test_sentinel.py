import os
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from benchmarks.chaos.checks import failures
from benchmarks.chaos.site import Site
from service.runtime.settings import StartupError
from service.store import connect, keys
from service.store.client.pool import MAX_CONNECTIONS
from tests.clients import sensible_move
from tests.processes import Api, Worker, wait_for
from tests.resilience.groups import SENTINEL_PASSWORD, SentinelGroup

UNTIMED = {"turn_seconds": 0, "bot_delay_ms": 0}


@pytest.fixture
def group(tmp_path):
    with SentinelGroup() as group:
        yield group.start(tmp_path, sentinels=1)


def test_play_goes_on_through_a_failover_and_a_stopped_primary_loses_nothing(tmp_path):
    with SentinelGroup() as group, Site(tmp_path, group.start(tmp_path, sentinels=3).url) as site:
        site.start_playing()
        site.play(moves=30)

        group.primary.stop()
        group.wait_for_failover()
        group.sentinels[0].kill()
        site.play(moves=30)

        assert failures(site.evidence()) == {}


def test_streams_and_workers_leave_a_primary_that_lives_on(group, tmp_path):
    old, new = group.primary, group.replica

    def subscribers(node):
        return [count for _, count in node.client.pubsub_numsub(keys.NOTICES, keys.WAKE)]

    with Worker(tmp_path, group.url), Api(tmp_path, group.url) as api:
        player = api.client.player()
        game = player.create(3, bots=["easy"], options=UNTIMED | {"points_to_win": 20})
        with player.stream(game) as stream:
            wait_for(lambda: subscribers(old) == [1, 1] and new.has_caught_up_with(old))

            def play_a_turn_and_see_the_bots():
                version = player.play_turn(player.game(game))["version"]
                assert stream.events_up_to(version + 2)[-1]["version"] == version + 2

            # Left alone, Sentinel would throw the old primary's clients out after some seconds.
            old.client.execute_command("ACL SETUSER default -client|kill")
            group.sentinels[0].client.execute_command("SENTINEL FAILOVER", "rami")
            wait_for(lambda: subscribers(new) == [1, 1] and subscribers(old) == [0, 0])
            assert old.replication["role"] == "master"
            play_a_turn_and_see_the_bots()

            old.replicate(new)
            play_a_turn_and_see_the_bots()
        assert api.client.get("/readyz").status == 200


def test_after_a_lagging_replica_is_promoted_a_move_is_judged_on_the_true_log(group, tmp_path):
    with Api(tmp_path, group.url) as first, Api(tmp_path, group.url) as second:
        lea, tom = first.client.player("Léa"), first.client.player("Tom")
        games = [lea.game(tom.accept(lea.create(options=UNTIMED))) for _ in range(3)]
        wait_for(lambda: group.replica.has_caught_up_with(group.primary))
        os.kill(group.replica.pid, signal.SIGSTOP)
        group.primary.client.client_kill_filter(_type="replica")
        lost = [lea.move(game, "draw", pile="stock").ok for game in games]
        group.primary.kill()
        os.kill(group.replica.pid, signal.SIGCONT)
        group.wait_for_failover()
        for api in (first, second):
            wait_for(lambda api=api: api.client.get("/readyz").status == 200)
        elsewhere = lea.via(second.client)
        true = [elsewhere.move(game, "draw", pile="discard").ok for game in games[:2]]
        assert (true[0]["version"], true[0]["hash"] != lost[0]["hash"]) == (
            lost[0]["version"],
            True,
        )

        # The first process remembers a card that was never drawn, and not the one that was.
        phantom = lea.move(games[0], "discard", card=lost[0]["you"]["drawn"])
        assert phantom.error == (409, "card_not_in_hand")
        assert lea.move(games[1], "discard", card=true[1]["you"]["drawn"]).status == 200
        # Nobody has moved here, so the log is shorter than it remembers.
        name, body = sensible_move(lost[2])
        assert lea.move(games[2], name, **body).error == (409, "wrong_phase")

        rebuilt = first.rami("rebuild")
        assert "Games rebuilt: 3. Logs that do not verify: 0." in rebuilt.stdout


def test_a_burst_waits_for_connections_and_play_needs_no_sentinel(group):
    redis = connect(group.url)
    burst = 3 * MAX_CONNECTIONS
    group.sentinels[0].kill()

    with ThreadPoolExecutor(burst) as threads:
        answers = list(threads.map(lambda _: redis.blpop(["nothing"], 0.1), range(burst)))

    assert answers == [None] * burst
    assert (
        sum(client["db"] == "3" for client in group.primary.client.client_list()) <= MAX_CONNECTIONS
    )


def test_a_wrong_name_or_sentinel_password_is_named_at_start_up(group):
    with pytest.raises(StartupError, match="No Sentinel names a primary for remi"):
        connect(group.url.replace("/rami/", "/remi/"))
    with pytest.raises(StartupError, match="invalid username-password pair") as refusal:
        connect(group.url + "x")
    assert SENTINEL_PASSWORD not in str(refusal.value)
