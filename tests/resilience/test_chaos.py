from contextlib import ExitStack
from copy import deepcopy
from math import inf

from benchmarks.chaos.checks import CHECKS, failures
from benchmarks.chaos.faults import FAULTS, Chaos
from benchmarks.chaos.site import Site
from service.times import SECOND, to_timestamp
from tests.processes import RedisServer


def longest(evidence):
    return max(evidence.records, key=lambda record: len(record.moves))


def timed_games_through(outage, evidence):
    began, ended = (to_timestamp(int(seconds * SECOND)) for seconds in outage)
    timed = (log for log in evidence.logs.values() if log[0]["data"]["options"]["turn_seconds"])
    return [log for log in timed if log[0]["at"] < began and ended < log[-1]["at"]]


def lose_a_move(evidence):
    record = longest(evidence)
    del evidence.logs[record.id][record.moves[0].version - 1]


def log_a_move_that_was_not_answered(evidence):
    longest(evidence).moves.pop()


def change_an_export(evidence):
    evidence.exports[longest(evidence).id]["events"][-1]["data"]["winner"] = 7


def lose_a_games_webhooks(evidence):
    game_id = longest(evidence).id
    evidence.webhooks[:] = [m for m in evidence.webhooks if m["data"]["game_id"] != game_id]


def count_a_game_twice(evidence):
    evidence.holdings = evidence.holdings._replace(totalled=evidence.holdings.totalled + 1)


SABOTAGE = {
    "missing_moves": lose_a_move,
    "doubled_moves": log_a_move_that_was_not_answered,
    "doubled_or_unlisted_games": lambda evidence: evidence.listed.append("a second game"),
    "stuck_games": lambda evidence: evidence.exports.popitem(),
    "failed_audits": change_an_export,
    "streams_with_a_gap_or_a_repeat": lambda evidence: longest(evidence).streamed.pop(3),
    "undelivered_results": lose_a_games_webhooks,
    "results_not_once_in_the_feed": lambda evidence: evidence.feed.append(evidence.feed[0]),
    "timeouts_or_forfeits_in_an_outage": lambda evidence: evidence.outages.append((0, inf)),
    "games_not_once_in_the_archive": lambda evidence: evidence.holdings.archived.pop(),
    "games_not_once_in_the_statistics": count_a_game_twice,
    "wrong_answers": lambda evidence: evidence.surprises.append("500"),
}


def test_one_fault_of_every_kind_loses_nothing_and_every_check_would_have_noticed(tmp_path):
    with ExitStack() as exits:
        chaos = Chaos(exits, tmp_path, seed=1)
        chaos.site.start_playing(seed=1)
        for fault in chaos.schedule(len(FAULTS)):
            chaos.inflict(fault)
        evidence = chaos.evidence()

    assert failures(evidence) == {}
    assert len(chaos.done) == len(FAULTS)
    assert timed_games_through(*evidence.outages, evidence)
    for check in CHECKS:
        sabotaged = deepcopy(evidence)
        SABOTAGE[check.__name__](sabotaged)
        assert list(check(sabotaged)), check.__name__


def test_the_checks_catch_a_redis_that_comes_back_from_an_old_snapshot(tmp_path):
    with RedisServer(tmp_path / "store") as store, Site(tmp_path, store.url) as site:
        site.start_playing(tables=2)
        store.client.save()
        site.play(moves=30)

        store.kill()
        store.start()

        assert "missing_moves" in failures(site.evidence(patience=0))
