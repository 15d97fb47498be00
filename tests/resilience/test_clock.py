"""Redis's clock steps back, leaps ahead, or has really moved on."""

import time
from types import SimpleNamespace

import fakeredis
import pytest

from service.store.operations import clock
from service.store.operations.clock import Clock
from service.store.operations.routines import Routines
from service.times import from_timestamp
from tests.in_process import Service
from tests.portals.games import won_game
from workers.chores import all_chores
from workers.runner import tournaments_runner

DAY = 86_400
YEAR = 365 * DAY


class World:
    """A fake Redis reads this process's `time.time`, which a test can set."""

    def __init__(self):
        self.true, self.error, self.slept = time.time(), 0, 0
        self.while_sleeping = lambda: None

    def go_by(self, seconds):
        self.true += seconds

    def sleep(self, seconds):
        self.slept += seconds
        self.go_by(seconds)
        self.while_sleeping()

    def error_of(self, millis):
        return pytest.approx(millis / 1000 - self.true, abs=0.6)


@pytest.fixture
def world(monkeypatch):
    world = World()
    monkeypatch.setattr(time, "time", lambda: world.true + world.error)
    monkeypatch.setattr(clock, "time", SimpleNamespace(time=time.time, sleep=world.sleep))
    monkeypatch.setattr(clock, "_steady", lambda: world.true * 1000)
    monkeypatch.setattr(clock, "_SYNC_SECONDS", 0)
    return world


@pytest.fixture
def redis():
    return fakeredis.FakeRedis(server=fakeredis.FakeServer(), protocol=2)


@pytest.fixture
def running(world, redis):
    running = Clock(redis)
    running.now()
    return running


def test_time_goes_on_through_a_step_back_and_then_slowly_returns_to_rediss(world, redis, running):
    world.error = -600
    assert world.error_of(Clock(redis).now()) == 0
    world.go_by(10)
    assert running.now() == pytest.approx(world.true * 1000 - 100, abs=5)
    assert world.error_of(running.wall()) == -600

    world.go_by(3600)
    assert world.error_of(running.now()) == -600


@pytest.mark.parametrize("leap", [60, 2 * DAY, YEAR])
def test_no_process_follows_a_leap_that_does_not_last(world, redis, running, leap):
    readings = []
    for world.error in [leap] * 50 + [2 * leap, leap, 0, 0]:
        world.go_by(2)
        readings += [running.now(), Clock(redis).now(), running.wall()]
        assert [world.error_of(reading) for reading in readings[-3:]] == [0] * 3

    assert (readings, world.slept) == (sorted(readings), 0)


def test_a_leap_that_lasts_five_minutes_is_followed(world, running):
    world.error = YEAR
    running.now()
    world.go_by(299)
    assert world.error_of(running.now()) == 0
    world.go_by(2)
    assert world.error_of(running.now()) == YEAR


@pytest.mark.parametrize(("days", "wait"), [(3, 0), (60, 15)])
def test_a_server_that_was_off_catches_up_before_it_dates_anything(
    world, redis, running, days, wait
):
    world.go_by(days * DAY)

    assert world.error_of(Clock(redis).now()) == 0
    assert world.slept == pytest.approx(wait, abs=1)


def test_a_laptop_that_slept_all_summer_catches_up_at_once(world, running):
    world.go_by(60 * DAY)

    assert (world.error_of(running.now()), world.slept) == (0, 0)


def test_a_server_that_starts_during_a_leap_does_not_follow_it(world, redis, running):
    world.go_by(3600)
    world.error = YEAR
    world.while_sleeping = lambda: setattr(world, "error", YEAR if world.slept < 5 else 0)

    assert world.error_of(Clock(redis).now()) == 0


def test_a_routine_that_ran_during_a_leap_is_not_put_off_for_a_year(world, redis):
    routines, world.error = Routines(redis), YEAR
    routines.put_off("retention", 60_000)
    assert not routines.claim("retention", 1000)

    world.error = 0
    assert routines.claim("retention", 1000)


def test_a_leap_deletes_abandons_erases_and_misdates_nothing(world, redis, tmp_path):
    rami = Service(redis, tmp_path, Clock(redis), RAMI_GUEST_RETENTION_DAYS="1")
    try:
        portal, guest = rami.portal(), rami.guest()
        assert portal.request("PATCH", "/v1/portal", {"retention_days": 1}).ok
        old, tournament = won_game(portal), guest.post("/v1/tournaments", {"level": 1}).ok
        waiting = guest.create()

        for world.error in (YEAR, 0):
            world.go_by(3)
            for chore in all_chores(rami.services).values():
                while chore():
                    pass
            tournaments_runner(rami.services).do_due_work()
            new = won_game(portal)
            checkpoint = portal.get("/v1/ledger/checkpoint").ok

            assert world.error_of(from_timestamp(new["created_at"])) == 0
            assert world.error_of(from_timestamp(checkpoint["signed_at"])) == 0
            assert portal.game(old)["status"] == "ended"
            assert guest.get(f"/v1/tournaments/{tournament['id']}").ok["status"] == "waiting"
            assert rami.store.invite_codes.find("public", waiting["invite_code"]) == waiting["id"]
            assert rami.store.tournament_codes.find("public", tournament["invite_code"])
    finally:
        rami.close()
