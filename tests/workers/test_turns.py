import pytest

from service.bots import BOTS
from service.store import keys
from service.store.logs.schedule import Work
from tests.deals import QUICK_WIN, deal

#: Seat 1 wins at once by taking the 9 that seat 0 discards.
GIFT = deal("4 6 9", "7 8 14", face_up="15", stock="1")


def types(player, game):
    return [event["type"] for event in player.events(game, f"?after={game['version']}")]


def bots_turn(rami, **options):
    guest = rami.guest()
    game = guest.create(bots=["normal"], deals=[GIFT], options=options)
    assert guest.move(game, "draw", pile="stock").ok
    return guest, guest.move(game, "discard", card="9").ok


@pytest.mark.parametrize("declare", ["auto", "manual"])
def test_a_bot_plays_after_its_delay_and_calls_rami(rami, declare):
    guest, game = bots_turn(rami, declare=declare)

    rami.work(after=0.599)
    assert types(guest, game) == []
    rami.work(after=0.001)
    assert types(guest, game) == ["drew", "discarded", "rami", "ended"]


def test_a_bot_whose_worker_is_late_still_plays_and_does_not_time_out(rami):
    guest, game = bots_turn(rami)

    rami.work(after=3600)

    assert guest.game(game)["result"] == {"winner": 1, "reason": "points"}


def test_a_job_that_runs_early_does_nothing_and_keeps_the_timer(rami):
    first, _, game = rami.duel()
    before = rami.snapshot()
    rami.clock.advance(64.999)

    rami.turns.take(Work(game["id"], game["version"]))

    assert rami.snapshot() == before
    rami.work(after=0.001)
    assert types(first, game) == ["timed_out", "drew", "discarded"]


@pytest.mark.parametrize("job", ["bot", "timeout", "quick_play", "long_wait"])
def test_a_job_run_twice_or_late_gives_the_log_of_one_run(rami, job):
    guest = rami.guest()
    match job:
        case "bot":
            rami.portal().create(3, bots=["easy", "easy"])
        case "timeout":
            guest.create(3, bots=["easy"])
        case "quick_play":
            assert guest.post("/v1/quick-play", {"level": 3}).ok
        case "long_wait":
            guest.create()
    rami.clock.advance(86_400)
    rami.services.heartbeat.beat()
    [work] = rami.claim_due()
    other_worker = rami.another()
    other_worker.turns._rami.tables.load(work.log_id)

    rami.turns.take(work)
    once = rami.snapshot()
    assert rami.services.tables.load(work.log_id).game.version > work.version
    rami.clock.advance(86_400)
    rami.turns.take(work)
    other_worker.turns.take(work)

    assert rami.snapshot() == once


def test_a_move_that_lands_while_its_timeout_is_being_decided_counts(rami, monkeypatch):
    first, _, game = rami.duel(deals=[QUICK_WIN])
    game = first.move(game, "draw", pile="stock").ok
    rami.clock.advance(65)
    rami.services.heartbeat.beat()
    [work] = rami.claim_due()
    append = rami.store.logs.append

    def move_first(timeout):
        monkeypatch.undo()
        assert first.move(game, "discard", card="9").ok
        return append(timeout)

    monkeypatch.setattr(rami.store.logs, "append", move_first)
    rami.turns.take(work)

    assert types(first, game) == ["discarded", "rami", "ended"]


class Broken:
    def __init__(self, _):
        pass

    def choose_pile(self, sight):
        return "discard"

    def choose_discard(self, sight):
        raise RuntimeError(sight)


class Cheating(Broken):
    def choose_discard(self, sight):
        return "4"


@pytest.mark.parametrize("bot", [Broken, Cheating])
def test_a_bot_that_fails_is_replaced_by_the_neutral_move(rami, monkeypatch, bot):
    monkeypatch.setitem(BOTS, "normal", bot)
    guest, game = bots_turn(rami)

    rami.work(after=1)

    drew, discarded = (event["data"] for event in guest.events(game, f"?after={game['version']}"))
    assert (drew["pile"], discarded["card"]) == ("stock", GIFT["stock"][1])


@pytest.mark.parametrize("bot", [BOTS["easy"], Broken])
def test_a_game_of_bots_alone_ends(rami, monkeypatch, bot):
    monkeypatch.setitem(BOTS, "easy", bot)
    portal = rami.portal()
    game = portal.create(bots=["easy"] * 3, options={"bot_delay_ms": 0})

    rami.work()

    assert portal.game(game)["status"] == "ended"
    assert rami.store.due.count() == 0


def test_a_table_that_waits_a_day_is_abandoned(rami):
    guest = rami.guest()
    game = guest.create()

    rami.work(after=86_400)

    assert guest.game(game)["result"] == {"winner": None, "reason": "abandoned"}


def test_work_for_a_game_that_is_gone_is_dropped(rami):
    game = rami.guest().create()
    rami.redis.delete(keys.log(game["id"]))

    rami.work(after=86_400)

    assert rami.store.due.count() == 0
