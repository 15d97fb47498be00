import time

import pytest

from service.application.lists.live import LiveLists
from service.audit.bot_replay import replay_bots
from service.bots import BOTS
from service.game import LEVELS
from service.store import keys
from workers import jobs
from workers.long_logs import LongLogs
from workers.runner import games_runner

NO_DELAY = {"bot_delay_ms": 0}


@pytest.fixture(autouse=True)
def worker(rami, monkeypatch):
    monkeypatch.setattr(jobs, "THINKING_SECONDS", 1)
    jobs.set_up(rami.services, LongLogs(rami.services))


def seats_played(viewer, game):
    events = viewer.events(game, f"?after={game['version']}")
    return [event["data"]["seat"] for event in events if event["type"] == "discarded"]


def pass_to(rami, bots, **options):
    """A guest's game with hands so poor that nobody can win in the first lap."""
    numbers = [str(number) for number in range(1, 31)]
    guest = rami.guest()
    hands = [[*numbers[seat::8][:3], numbers[seat + 26]] for seat in range(4)]
    dealt = {card for hand in hands for card in hand}
    face_up, *stock = (card for card in LEVELS[2].deck if card not in dealt)
    deal = {"hands": hands, "face_up": face_up, "stock": stock}
    game = guest.create(2, bots=bots, deals=[deal], options=options)
    card = guest.move(game, "draw", pile="stock").ok["you"]["drawn"]
    return guest, guest.move(game, "discard", card=card).ok


@pytest.mark.parametrize(
    ("bots", "delay", "seats"),
    [
        (["hard", "easy", "normal"], 0, [1, 2, 3]),
        (["easy", "normal", "hard"], 0, [1, 2]),
        (["easy", "easy", "easy"], 1, [1]),
    ],
)
def test_quick_bots_with_no_delay_play_on_in_the_same_job(rami, bots, delay, seats):
    guest, game = pass_to(rami, bots, bot_delay_ms=delay)
    rami.clock.advance(1)

    jobs.take_turns(rami.claim_due())

    assert seats_played(guest, game) == seats


def test_bots_alone_play_one_lap_a_job_and_the_audit_confirms_every_turn(rami):
    portal = rami.portal()
    game = portal.create(3, bots=["hard", "easy", "normal"], options=NO_DELAY)
    alone = portal.create(3, bots=["easy", "easy"], options=NO_DELAY)

    jobs.take_turns(rami.claim_due())
    assert seats_played(portal, alone) == [0, 1]
    rami.work()

    table = rami.services.tables.load(game["id"])
    entries = rami.services.tables.entries(table)
    replay = replay_bots(table.header.seed, entries)
    assert (replay.finding, replay.neutral) == (None, [])
    assert replay.confirmed == sum(entry.event.type == "drew" for entry in entries)


@pytest.mark.parametrize(("bot", "reads"), [("normal", 0), ("hard", 1)])
def test_the_round_is_read_only_for_a_bot_that_remembers_it(rami, monkeypatch, bot, reads):
    pass_to(rami, [bot, "hard", "hard"], **NO_DELAY)
    read, calls = rami.store.logs.read, []
    monkeypatch.setattr(rami.store.logs, "read", lambda *args: calls.append(args) or read(*args))

    jobs.take_turns(rami.claim_due())

    assert len(calls) == reads


def test_each_turn_of_a_batch_has_its_own_time_and_fails_alone(rami, monkeypatch, caplog):
    monkeypatch.setitem(BOTS, "normal", lambda _: time.sleep(600))
    tables = [pass_to(rami, [bot, "easy", "easy"]) for bot in ("normal", "normal", "easy", "easy")]
    batch = [(game["id"], game["version"]) for _, game in tables]
    rami.redis.set(keys.log(tables.pop(2)[1]["id"]), "?")
    rami.clock.advance(1)

    jobs.take_turns(batch)

    assert [seats_played(*table) for table in tables] == [[1]] * 3
    assert caplog.messages.count("A bot failed") == 2


def test_a_large_outbox_is_relayed_without_a_pause(rami, monkeypatch):
    portal = rami.portal()
    with monkeypatch.context() as broken:
        broken.setattr(LiveLists, "apply", lambda *_: 1 / 0)
        for _ in range(150):
            portal.create()
    rami.clock.advance(3)

    runner = games_runner(rami.services)
    assert (runner.do_due_work(), runner.do_due_work()) == (150, 0)
    assert rami.store.outbox.count() == 0
