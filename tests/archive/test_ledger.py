"""The ledger enters each game once, wherever its entries are and whatever goes wrong."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from service.application.ledger.entries import Ledger
from service.application.operations.rebuild import rebuild
from service.ids import new_id
from service.store import keys
from service.store.logs.feed import Fact
from tests.archive.school import (
    ALSO_WITHOUT_AN_ARCHIVE,
    DAY,
    HOUR,
    ON_SQLITE,
    archive_down,
    crash_at,
    do_chores,
    mentions_in_redis,
    rows,
)
from tests.audit.portal_games import bundle, entered
from tests.audit.second_ledger_verifier import verify_bundle


def play(school, count):
    return [("ended", school.scripted_win()["id"]) for _ in range(count)]


def note(rami, portal, game_id, hash="ab" * 32, cause=None):
    fact = Fact("deleted" if cause else "ended", portal.id, game_id, hash, cause)
    rami.store.feed.note([fact], rami.clock.now())


def note_games(rami, portal, count):
    """Entries alone, where games would be too slow."""
    ids = [new_id() for _ in range(count)]
    for game_id in ids:
        rami.clock.advance(0.001)
        note(rami, portal, game_id)
    return [("ended", game_id) for game_id in ids]


def test_a_bundle_is_the_same_once_its_entries_and_games_have_left_redis(rami, school):
    [(_, first), *_] = play(school, 3)
    before = bundle(school.portal)
    do_chores(rami)
    assert rows(rami, "ledger_entries") == 3
    assert not [key for key in mentions_in_redis(rami, {"id": first}) if key == keys.FEED]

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
            note(rami, school.portal, game_id, "cd" * 32)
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
    note(rami, school.portal, game_id := new_id(), cause="retention")
    note(rami, school.portal, game_id)
    assert entered(school.portal) == [("ended", game_id), ("deleted", game_id)]


@ALSO_WITHOUT_AN_ARCHIVE
def test_processes_that_follow_the_feed_at_once_lose_and_double_nothing(rami, school):
    games = note_games(rami, school.portal, 700)
    others = [rami.another(RAMI_ARCHIVE_URL=rami.settings.archive_url or "") for _ in range(3)]

    with ThreadPoolExecutor() as pool:
        following = [pool.submit(list, other.services.read_side.catch_up()) for other in others]
        for _, game_id in games[::7]:
            note(rami, school.portal, game_id)
        for done in following:
            done.result()
    do_chores(rami)

    entries = Ledger(rami.services, school.portal.id).entries(0, 1000)
    assert [(e.sequence, e.game_id) for e in entries] == [
        (n, id) for n, (_, id) in enumerate(games, 1)
    ]
    assert rami.redis.zcard(keys.FEED) == (0 if rami.services.archive else 700)


@ON_SQLITE
def test_a_crash_between_the_archives_commit_and_redis_doubles_nothing(rami, school):
    games = play(school, 2)
    with crash_at(rami.store.feed, "remove"):
        do_chores(rami)
    games += play(school, 1)
    assert entered(school.portal) == games
    do_chores(rami)
    assert (entered(school.portal), rows(rami, "ledger_entries")) == (games, 3)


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
    portal, games = school.portal, play(school, 1)
    old_copy = {key: rami.redis.dump(key) for key in (keys.FEED, keys.FEED_END)}
    games += play(school, 2)
    do_chores(rami)
    kept = portal.get("/v1/ledger/checkpoint").ok

    for key, value in old_copy.items():
        rami.redis.restore(key, 0, value, replace=True)
    rami.clock.advance(-2 * HOUR)
    games += play(school, entered_meanwhile)

    lines = bundle(portal)
    assert [(line["type"], line["game_id"]) for line in lines[1:-1]] == games
    verify_bundle(lines, [kept])


@ON_SQLITE
def test_a_full_redis_can_still_enter_games_and_move_them_out(rami, school, backend):
    if backend == "fakeredis":
        pytest.skip("It needs a real Redis's memory limit")
    rami.redis.config_set("maxmemory", 1)
    try:
        note_games(rami, school.portal, 3)
        assert Ledger(rami.services, school.portal.id).head().size == 3
    finally:
        rami.redis.config_set("maxmemory", 0)
    assert (rows(rami, "ledger_entries"), rami.redis.zcard(keys.FEED)) == (3, 0)
