"""Whatever dies, and whatever is lost, a tournament goes on and pairs each round once."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext, suppress
from itertools import count

import pytest
from click.testing import CliRunner

from service.application.tournaments.progress import attend
from service.cli.main import main
from service.store import keys
from service.store.logs.event_store import RedisEventStore
from service.store.operations.health import check_store
from tests.tournaments.classroom import Classroom, get_ready


class Killed(BaseException):
    """Like `kill -9`, it lets no handler of errors run."""


def logged(room, type):
    _, entries = room.rami.store.tournament_logs.read(room.id)
    return [entry.event for entry in entries if entry.event.type == type]


def test_a_process_may_die_after_any_append(rami, monkeypatch):
    real_append, appends_left = RedisEventStore.append, -1

    def append(store, append):
        nonlocal appends_left
        done = real_append(store, append)
        if append.entries and (appends_left := appends_left - 1) == 0:
            raise Killed
        return done

    monkeypatch.setattr(RedisEventStore, "append", append)
    for fatal in count(1):
        rami.redis.flushall()
        room = Classroom(rami, 3, round_count=2)
        appends_left = fatal
        for step in (room.start, lambda room=room: room.do("next-round", round=1)):
            with suppress(Killed):
                step()
        for _ in range(8):
            with suppress(Killed):
                rami.drain_outbox()
                room.work(after=60)
                if room.tournament["paused"]:  # Nobody comes to these games.
                    room.do("finish")

        ended = room.tournament
        assert ended["result"]["reason"] == "completed", fatal
        paired = logged(room, "paired")
        assert [each.round for each in paired] == [1, 2][: 1 + len(logged(room, "stopped"))]
        game_ids = sorted(pairing.game_id for each in paired for pairing in each.pairings)
        assert sorted(rami.store.logs.ids()) == game_ids
        assert sorted(scored.game_id for scored in logged(room, "scored")) == game_ids
        if appends_left > 0:
            break
    assert fatal > 15


def test_workers_who_hold_the_same_work_pair_the_round_once(rami):
    room = Classroom(rami, 8).start()
    assert room.do("next-round", round=1).ok
    [(partition, _)] = rami.store.tournament_logs.due.next_times().items()
    [work], _ = rami.store.tournament_logs.due.claim(partition, rami.clock.now(), 1)
    workers = [rami.another().services for _ in range(4)]

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda worker: attend(worker, work), workers))

    assert [paired.round for paired in logged(room, "paired")] == [1, 2]
    assert len(set(rami.store.logs.ids())) == 8


def test_a_score_that_a_failover_took_back_is_found_again(rami):
    room = Classroom(rami, 2, round_count=2).start()
    [(game, winner, loser)] = room.tables()
    get_ready(game, winner, loser)
    rami.services.tables.subscribers.clear()
    assert loser.move(game, "resign").ok

    room.work(after=60)

    assert (room.points[winner.id], room.tournament["round"]) == (1, 2)


@pytest.mark.parametrize(
    "damage",
    [lambda redis, key: redis.delete(key), lambda redis, key: redis.set(key, "?")],
    ids=["lost", "unreadable"],
)
def test_a_game_whose_log_is_of_no_use_counts_for_nobody(rami, damage):
    room = Classroom(rami, 2, round_count=2).start()
    [(game, *_)] = room.tables()
    damage(rami.redis, keys.log(game["id"]))

    room.work(after=3)

    assert (room.tournament["pairings"][0]["points"], room.tournament["round"]) == ([0, 0], 2)


def test_a_game_is_not_needed_once_it_has_been_scored(rami):
    room = Classroom(rami, 2, round_count=2).start()
    for _ in range(2):
        [(game, *_)] = room.tables()
        room.finish_round()
        rami.redis.delete(keys.log(game["id"]))
        room.work(after=3)
    assert (sum(room.points.values()), room.tournament["status"]) == (2, "ended")
    assert list(rami.store.logs.ids()) == []


def test_a_whole_class_can_join_in_the_same_instant(rami):
    room = Classroom(rami, 0)
    children = [rami.guest() for _ in range(80)]
    with ThreadPoolExecutor(len(children)) as pool:
        assert {answer.status for answer in pool.map(room.join, children)} == {200}
    assert len(room.points) == len(children)


@pytest.fixture
def rebuild(rami, monkeypatch):
    check_store(rami.redis)
    monkeypatch.setattr("service.cli.rebuild.running_store", lambda _: nullcontext(rami.store))
    monkeypatch.setenv("RAMI_DATA_DIR", str(rami.folder))
    return lambda *args: CliRunner().invoke(main, ["rebuild", *args], catch_exceptions=False)


def test_lists_codes_and_due_work_are_made_again_from_the_logs(rami, rebuild):
    room = Classroom(rami, 2, round_count=3).start()
    assert room.do("next-round", round=1).ok
    for pattern in ("*:tournaments:*", "*:tournament-code:*", "*:tournament-due*"):
        rami.redis.delete(*rami.redis.scan_iter(pattern))

    assert rebuild().exit_code == 0

    assert room.children[0].get("/v1/tournaments").ok["items"] == [room.tournament]
    assert room.admit("Late")
    room.work()
    assert room.tournament["round"] == 2


def test_a_reset_removes_what_the_logs_do_not_bear_out(rami, rebuild):
    room = Classroom(rami, 2)
    right = rami.snapshot()
    [position] = rami.redis.zrange(keys.tournaments(room.organiser.id, "live"), 0, -1)
    rami.redis.zadd(keys.tournaments("0" * 20, "live"), {position: 0})
    rami.redis.zadd(keys.tournaments(room.organiser.id, "ended"), {position: 0, "nonsense": 0})

    assert rebuild("--reset", "tournaments").exit_code == 0

    assert rami.snapshot() == right


def test_a_damaged_log_is_reported_to_its_own_people_and_holds_up_no_other(rami, rebuild):
    damaged, sound = Classroom(rami, 2).start(), Classroom(rami, 2, round_count=1).start()
    next_id = f"{damaged.tournament['version'] + 1}-0"
    rami.redis.xadd(keys.log(damaged.id, "tournament-"), {"hash": "", "event": "?"}, id=next_id)

    sound.finish_round()

    assert sound.tournament["status"] == "ended"
    assert damaged.organiser.get(damaged.path).error == (409, "log_unreadable")
    for answer in (sound.organiser.get(damaged.path), damaged.do("cancel", sound.organiser)):
        assert answer.error == (404, "not_found")
    done = rebuild()
    assert (done.exit_code, f"Tournament {damaged.id} does not verify" in done.output) == (1, True)


def test_a_rebuild_notices_a_score_that_was_altered(rami, rebuild):
    room = Classroom(rami, 2, round_count=2).start()
    room.finish_round()
    log = keys.log(room.id, "tournament-")
    rows = rami.redis.xrange(log)
    rami.redis.delete(log)
    for id, row in rows:
        rami.redis.xadd(log, row | {b"event": row[b"event"].replace(b"[2,0]", b"[0,2]")}, id=id)
    assert "Event 6 does not match its hash" in rebuild().output
