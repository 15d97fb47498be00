import pytest

from service.store import keys
from service.store.logs.schedule import FIRST_LEASE
from tests.in_process import Service
from tests.workers.dispatching import Dispatching
from workers import long_logs
from workers.backlog import BATCH, SLOW_BOT

FLOOD = 30
HARD_PER_BATCH = -(-BATCH // SLOW_BOT)


@pytest.fixture
def rami(redis, tmp_path):
    service = Service(redis, tmp_path, RAMI_RATE_LIMITS="off")
    yield service
    service.close()


@pytest.fixture
def dispatching(rami):
    return Dispatching(rami, rami.redis)


def bots_turn(player, bot):
    """A new game, in which the player has passed the turn to a bot."""
    while True:
        game = player.create(3, bots=[bot])
        card = player.move(game, "draw", pile="stock").ok["you"]["drawn"]
        if player.move(game, "discard", card=card).ok["turn"]:
            return game["id"]


def flood(rami, dispatching, player):
    """Hard bots' turns, all claimed, of which the first batch has gone."""
    games = [bots_turn(player, "hard") for _ in range(FLOOD)]
    rami.clock.advance(1)
    first = dispatching.games()
    assert len(first) == HARD_PER_BATCH
    return set(games) - set(first)


def test_what_is_due_together_makes_one_job(rami, dispatching):
    games = [bots_turn(rami.guest(), "easy") for _ in range(10)]
    rami.clock.advance(1)

    dispatching.dispatcher.dispatch()

    [job] = dispatching.queue.jobs
    assert sorted(game_id for game_id, _ in job.args[0]) == sorted(games)


@pytest.mark.parametrize("who", ["guests", "portals", "one portal's players"])
def test_a_flood_does_not_hold_up_another_player(rami, dispatching, who):
    acme = rami.portal("Acme")
    homes = {"guests": [rami.client] * 2, "portals": [acme, rami.portal("Other")]}
    fields = {} if who == "guests" else {"external_id": "1"}
    first, second = homes.get(who, [acme, acme])
    flood(rami, dispatching, first.player(**fields))

    game_id = bots_turn(second.player(**dict.fromkeys(fields, "2")), "easy")
    rami.clock.advance(1)

    assert dispatching.games()[0] == game_id


def test_a_portal_gains_no_share_by_making_more_players(rami, dispatching):
    portal, guest = rami.portal(), rami.guest()
    for number in range(FLOOD):
        bots_turn(portal.player(external_id=str(number)), "hard")
    guests_games = {bots_turn(guest, "hard") for _ in range(FLOOD)}
    rami.clock.advance(1)

    served = [game_id for _ in range(3) for game_id in dispatching.games()]

    assert len(guests_games.intersection(served)) == len(served) / 2


def test_a_clock_goes_before_the_thinking_of_its_own_player(rami, dispatching):
    guest = rami.guest()
    timed = guest.create(bots=["easy"], options={"turn_seconds": 1})
    flood(rami, dispatching, guest)
    rami.clock.at += 2000
    dispatching.batch()
    rami.clock.at += 3000

    assert dispatching.games()[0] == timed["id"]


def test_a_dispatcher_keeps_at_most_one_batch_in_the_queue(rami, dispatching):
    flood(rami, dispatching, rami.guest())

    for _ in range(3):
        rami.clock.advance(0.1)
        dispatching.dispatcher.dispatch()

    assert dispatching.queue.count == 1


def test_work_that_waits_keeps_its_lease_until_its_dispatcher_dies(rami, dispatching):
    waiting = flood(rami, dispatching, rami.guest())
    for _ in range(4):
        rami.clock.advance(1.5)
        waiting -= set(dispatching.games())
    assert dispatching.dispatcher.gauges()["overdue"] == len(waiting) > 0

    assert not waiting & {work.log_id for work in rami.claim_due()}
    rami.clock.at += FIRST_LEASE
    assert waiting <= {work.log_id for work in rami.claim_due()}


def test_a_log_that_is_gone_or_damaged_holds_up_no_other(rami, dispatching):
    gone, damaged, sound = (bots_turn(rami.guest(), "easy") for _ in range(3))
    rami.redis.delete(keys.log(gone))
    rami.redis.set(keys.log(damaged), "?")
    rami.clock.advance(1)

    assert set(dispatching.games()) == {gone, damaged, sound}


def test_a_long_log_is_folded_aside_and_then_takes_its_turn(rami, dispatching, monkeypatch):
    monkeypatch.setattr(long_logs, "LONG", 5)
    long = bots_turn(rami.guest(), "easy")
    short = rami.portal().create(bots=["easy", "easy"])["id"]
    rami.clock.advance(1)

    assert dispatching.games() == [short]
    assert dispatching.services.tables.cached(long) is None
    dispatching.long_logs.fold_next()
    rami.clock.advance(1)
    assert dispatching.games() == [long]
