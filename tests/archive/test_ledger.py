"""The ledger enters each game once, wherever its entries are and whatever goes wrong."""

import threading

import pytest

from service.application.ledger.entries import Ledger
from service.application.ledger.keeping import ledger_of
from service.application.operations.rebuild import rebuild
from service.archive.ledger import ArchivedLedgers
from service.ids import new_id
from service.store import keys
from tests.archive.school import (
    ALSO_WITHOUT_AN_ARCHIVE,
    DAY,
    ON_SQLITE,
    archive_down,
    crash_at,
    do_chores,
    mentions_in_redis,
    rows,
)
from tests.audit.portal_games import bundle, drop_ledger, entered
from tests.audit.second_ledger_verifier import verify_bundle


def play(school, count):
    return [("ended", school.scripted_win()["id"]) for _ in range(count)]


def note_games(rami, portal, count):
    """Entries alone, where games would be too slow."""
    ids = [new_id() for _ in range(count)]
    for game_id in ids:
        rami.clock.advance(0.001)
        rami.store.ledgers.note(portal.id, game_id, "ab" * 32, rami.clock.now())
    return [("ended", game_id) for game_id in ids]


def test_a_bundle_is_the_same_once_its_entries_and_games_have_left_redis(rami, school):
    [(_, first), *_] = play(school, 3)
    before = bundle(school.portal)
    do_chores(rami)
    assert rows(rami, "ledger") == 3
    assert not [key for key in mentions_in_redis(rami, {"id": first}) if ":ledger:" in key]

    play(school, 1)
    after = bundle(school.portal)
    assert after[1:4] == before[1:4]
    assert bundle(school.portal, f"?since={after[3]['recorded_at']}")[1:-1] == after[3:5]
    verify_bundle(after, [before[-1]])


@ALSO_WITHOUT_AN_ARCHIVE
def test_a_game_is_entered_once_however_often_it_is_applied(rami, school):
    games = play(school, 3)
    for _ in range(2):
        assert len(list(rebuild(rami.services))) == 3
        for _, game_id in games:
            rami.services.tables.publish(game_id, 0)
            rami.store.ledgers.note(school.portal.id, game_id, "cd" * 32, rami.clock.now())
        do_chores(rami)
    assert entered(school.portal) == games


@ALSO_WITHOUT_AN_ARCHIVE
def test_a_deletion_has_its_own_entry_with_its_cause(rami, school):
    (_, asked), (_, old) = play(school, 2)
    do_chores(rami)
    assert school.delete({"id": asked}).status == 204
    school.keep_for(1)
    do_chores(rami, after=2 * DAY)

    lines = bundle(school.portal)
    assert [(e["game_id"], e["cause"], e["deleted_by"], e["export"]) for e in lines[1:-1]] == [
        (asked, None, 3, None),
        (old, None, 4, None),
        (asked, "portal", 3, None),
        (old, "retention", 4, None),
    ]
    verify_bundle(lines)


@ON_SQLITE
def test_a_game_deleted_before_it_was_entered_gets_both_entries_in_order(rami, school):
    game_id, ledgers, now = new_id(), rami.store.ledgers, rami.clock.now()
    ledgers.note(school.portal.id, game_id, "ab" * 32, now, "retention")
    ledgers.note(school.portal.id, game_id, "ab" * 32, now + 1)
    assert entered(school.portal) == [("ended", game_id), ("deleted", game_id)]


def test_processes_that_chain_and_archive_at_once_lose_and_double_nothing(rami, school):
    games, ledger = note_games(rami, school.portal, 700), ledger_of(rami.services, school.portal.id)

    def keep():
        while ledger.chain_some() | ledger.archive_some(recorded_by=rami.clock.now()):
            pass

    keepers = [threading.Thread(target=keep) for _ in range(3)]
    for keeper in keepers:
        keeper.start()
    for _, game_id in games[::7]:
        rami.store.ledgers.note(school.portal.id, game_id, "ab" * 32, rami.clock.now())
    for keeper in keepers:
        keeper.join()
    do_chores(rami)
    archived = ArchivedLedgers(rami.services.archive.database).entries(school.portal.id, 0, 1000)
    assert [(e.sequence, e.game_id) for e in archived] == [
        (n, id) for n, (_, id) in enumerate(games, 1)
    ]
    assert rami.store.ledgers.entries(school.portal.id, 0) == []


@ON_SQLITE
def test_a_crash_between_the_archives_commit_and_redis_doubles_nothing(rami, school):
    games = play(school, 2)
    with crash_at(rami.store.ledgers, "trim"):
        do_chores(rami)
    games += play(school, 1)
    assert entered(school.portal) == games
    do_chores(rami)
    assert (entered(school.portal), rows(rami, "ledger")) == (games, 3)


@ON_SQLITE
def test_games_end_while_the_archive_is_down_and_are_entered_when_it_is_back(rami, school):
    games = play(school, 1)
    do_chores(rami)
    with archive_down(rami):
        games += play(school, 2)
        assert school.portal.get("/v1/ledger/checkpoint").status == 503
    assert entered(school.portal) == games


@ON_SQLITE
@pytest.mark.parametrize("entered_meanwhile", [0, 1, 4])
def test_the_archive_wins_over_a_redis_that_went_back_in_time(rami, school, entered_meanwhile):
    ledgers, portal = rami.store.ledgers, school.portal
    games = play(school, 1)
    old_copy = list(ledgers.copy(portal.id))
    games += play(school, 2)
    do_chores(rami)
    kept = portal.get("/v1/ledger/checkpoint").ok

    drop_ledger(rami, portal)
    ledgers.restore(portal.id, old_copy)
    games += play(school, entered_meanwhile)
    Ledger(portal.id, ledgers, archived=None).catch_up()

    lines = bundle(portal)
    assert [(line["type"], line["game_id"]) for line in lines[1:-1]] == games
    assert (kept["epoch"], lines[-1]["epoch"]) == (1, 2)
    verify_bundle(lines, [kept])


@ON_SQLITE
def test_a_full_redis_can_still_enter_games_and_move_them_out(rami, school, backend):
    if backend == "fakeredis":
        pytest.skip("It needs a real Redis's memory limit")
    rami.redis.config_set("maxmemory", 1)
    try:
        note_games(rami, school.portal, 3)
        ledger = ledger_of(rami.services, school.portal.id)
        assert ledger.chain_some()
        assert ledger.archive_some(recorded_by=rami.clock.now())
        assert ledger.dated_head(rami.clock.now() + 1).size == 3
    finally:
        rami.redis.config_set("maxmemory", 0)
    assert (rows(rami, "ledger"), rami.redis.xlen(keys.ledger(school.portal.id, "entries"))) == (
        3,
        0,
    )
