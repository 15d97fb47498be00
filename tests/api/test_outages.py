"""No timeout for time in which nobody could move, whatever the clock does."""

import pytest

from service.application.streams.following_player import PlayerFollower
from service.times import from_timestamp


def outage(rami, seconds):
    """The API stops, and workers go on for a while. Returns the API that comes next."""
    rami.services.heartbeat.stop()
    for _ in range(20):
        rami.work(after=seconds / 20)
    back = rami.another()
    back.services.start()
    return back


def seconds_left(rami, timestamp):
    return (from_timestamp(timestamp) - rami.clock.now()) / 1000


@pytest.mark.parametrize("seconds", [3, 600])
def test_an_open_turn_gets_fresh_time_after_a_restart_or_an_outage(rami, seconds):
    lea = rami.guest()
    game = lea.create(bots=["easy"])
    rami.work(after=63)

    rami = outage(rami, seconds)

    lea = lea.via(rami.client)
    renewed = lea.game(game)
    assert renewed["version"] == game["version"]
    assert seconds_left(rami, renewed["turn"]["deadline"]) == 65
    assert lea.game(game, f"?at={game['version']}")["turn"] == game["turn"]
    assert (
        lea.move(game, "draw", pile="stock").ok["turn"]["deadline"] == renewed["turn"]["deadline"]
    )
    rami.work(after=64.999)
    assert "timed_out" not in str(lea.events(game))
    rami.work(after=0.001)
    assert "timed_out" in str(lea.events(game))


def test_a_ready_check_gets_fresh_time_too(rami):
    lea = rami.guest()
    game = lea.create(bots=["easy"], options={"start": "when_ready"})

    rami = outage(rami, 600)

    assert seconds_left(rami, lea.via(rami.client).game(game)["ready_by"]) == 60


@pytest.mark.parametrize(
    ("used", "outages", "left"),
    [(3600, [20], 82_785), (86_400, [20], 300), (86_400, [7200], 7200), (86_400, [7200, 20], 7180)],
)
def test_a_day_long_turn_gets_back_what_it_lost_and_not_a_day_for_each_restart(
    rami, used, outages, left
):
    lea = rami.guest()
    game = lea.create(bots=["easy"], options={"turn_seconds": 86_400})
    rami.work(after=used)

    for seconds in outages:
        rami = outage(rami, seconds)

    assert seconds_left(rami, lea.via(rami.client).game(game)["turn"]["deadline"]) == left


def test_a_heartbeat_that_falls_silent_is_an_outage_and_streams_send_the_game_again(rami):
    lea = rami.guest()
    game = lea.create(bots=["easy"])
    rami.store.uptime.patience = 3000
    path = f"/v1/games/{game['id']}/stream?include=game"
    with rami.app.test_client().get(path, headers=lea.auth) as answer:
        messages = answer.iter_encoded()
        assert game["turn"]["deadline"].encode() in next(messages)

        rami.work(after=600)

        assert b'"deadline":"2027-01-15T08:11:05.000Z"' in next(messages)


def test_a_players_stream_sends_again_only_the_games_that_an_outage_gave_more_time(rami):
    lea = rami.guest()
    playing, _ = lea.create(bots=["easy"]), lea.create()
    services = rami.services
    follower = PlayerFollower(services, services.authenticator.admit_bearer(lea.token))
    assert len([*follower.current()]) == 2

    services.heartbeat.outage = outage(rami, 20).services.heartbeat.outage

    assert [table.id for table in follower.current()] == [playing["id"]]
    follower.close()
