"""An ended tournament is archived, deleted and retained as a game is."""

import pytest

from service.application.ageing.groups import delete_group
from service.application.operations.rebuild import rebuild, reset
from service.store import keys
from service.store.lobby.lists import position_of
from service.times import from_timestamp
from tests.archive.school import (
    ALSO_WITHOUT_AN_ARCHIVE,
    DAY,
    HOUR,
    ON_SQLITE,
    archive_down,
    crash_at,
    do_chores,
    let_a_day_expire,
    mentions_in_redis,
    rows,
)
from tests.tournaments.classroom import Classroom

ON_SQLITE_OR_NONE = pytest.mark.parametrize("kind", [None, "sqlite"])


def played(rami, portal=None):
    rami.clock.advance(1)
    room = Classroom(rami, 2, portal, round_count=1).start()
    room.finish_round()
    room.work(after=60)
    assert room.tournament["status"] == "ended"
    return room


def is_in_redis(room):
    return room.rami.store.tournament_logs.exists(room.id)


def listed(caller, query=""):
    return [each["id"] for each in caller.get(f"/v1/tournaments?{query}").ok["items"]]


def delete(room, by=None):
    return (by or room.organiser).request("DELETE", room.path)


def answers(room, client):
    callers = (each.via(client) for each in (room.organiser, room.children[0]))
    return [each.get(path).ok for each in callers for path in (room.path, "/v1/tournaments")]


def test_an_archived_tournament_leaves_redis_and_answers_as_before(rami, school):
    room = played(rami, school.portal)
    before, ledger = answers(room, rami.client), school.portal.get("/v1/ledger/checkpoint").ok

    do_chores(rami)
    let_a_day_expire(rami)

    assert [key for key in mentions_in_redis(rami, {"id": room.id}) if "player" not in key] == []
    other = rami.another(RAMI_ARCHIVE_URL=rami.settings.archive_url)
    assert answers(room, other.client) == answers(room, rami.client) == before
    assert room.do("start").status == 409
    assert ledger["size"] == 1  # Its one game. The ledger is of games alone.
    reset(rami.services, "tournaments")
    assert [(each.is_a_game, each.fault) for each in rebuild(rami.services)] == [
        (True, None),
        (False, None),
    ]
    assert (answers(room, rami.client), is_in_redis(room)) == (before, False)


@ON_SQLITE
def test_while_the_archive_is_down_an_archived_tournament_is_503_and_new_ones_run(rami, school):
    old = played(rami, school.portal)
    do_chores(rami)

    with archive_down(rami):
        assert school.portal.get(old.path).status == 503
        new = played(rami, school.portal)
        assert listed(school.portal, "status=playing") == []

    assert listed(school.portal) == [new.id, old.id]


@ALSO_WITHOUT_AN_ARCHIVE
@pytest.mark.parametrize("age", [0, HOUR])
def test_a_deleted_tournament_is_gone_with_its_names_and_its_games_stay(rami, kind, age):
    room = played(rami)
    [(game, child, _)] = room.tables()
    do_chores(rami, after=age)
    assert [delete(room, by).status for by in (child, rami.guest(), rami.portal())] == [
        403,
        404,
        404,
    ]

    assert delete(room).status == 204

    for caller in (room.organiser, child):
        assert (caller.get(room.path).status, listed(caller)) == (404, [])
    assert delete(room).status == room.join(rami.guest()).status == 404
    assert child.game(game)["tournament_id"] == room.id
    assert [each.fault for each in rebuild(rami.services)] == [None]
    do_chores(rami)
    let_a_day_expire(rami)
    left = {*mentions_in_redis(rami, {"id": room.id})}
    assert left == (set() if kind else {keys.FEED, keys.log(game["id"])})
    assert rows(rami, "tournaments_ended") == 0


@ON_SQLITE
def test_a_tournament_stays_while_it_is_live_or_its_webhook_is_owed(rami):
    portal = rami.portal(webhook_url="http://127.0.0.1:1/never-sent")
    live, ended = Classroom(rami, 2, portal), played(rami, portal)

    do_chores(rami)

    assert delete(live).error == (409, "game_not_over")
    assert delete(ended).error == (409, "game_not_settled")
    assert all(map(is_in_redis, (live, ended)))
    rami.store.deliveries.abandon(portal.id)
    assert delete(ended).status == 204
    last = portal.get("/v1/actions").ok["items"][-1]
    assert (last["action"], last["tournament_id"]) == ("deleted", ended.id)


@ON_SQLITE
def test_a_late_retry_of_its_creation_does_not_bring_a_deleted_tournament_back(school):
    cup = school.portal.post("/v1/tournaments", {"level": 1}, key="cup").ok
    school.portal.post(f"/v1/tournaments/{cup['id']}/cancel")
    assert school.portal.request("DELETE", f"/v1/tournaments/{cup['id']}").status == 204

    assert school.portal.post("/v1/tournaments", {"level": 1}, key="cup").status == 404


@ON_SQLITE
def test_workers_finish_a_deletion_that_a_crash_cut_short(rami):
    room = played(rami)
    with crash_at(rami.store.tournament_logs.tombstones, "remove_logs"):
        delete(room)

    do_chores(rami, after=0)

    assert room.organiser.get(room.path).status == 404


@ON_SQLITE_OR_NONE
def test_retention_deletes_the_tournaments_that_ended_long_enough_ago(rami, school):
    old = played(rami, school.portal)
    do_chores(rami, after=DAY)
    recent, live = played(rami, school.portal), Classroom(rami, 2, school.portal)
    school.keep_for(days=2)

    do_chores(rami, after=DAY)

    assert listed(school.portal) == [live.id, recent.id]
    assert school.portal.get(old.path).status == 404


@ON_SQLITE
def test_only_their_own_portal_finds_the_tournaments_of_an_erased_player(rami, school):
    room = played(rami, school.portal)
    do_chores(rami)
    school.portal.request("DELETE", f"/v1/players/{room.children[0].id}")
    query = f"player_id={room.children[0].id}"

    assert (listed(school.portal, query), listed(rami.portal("Rival"), query)) == ([room.id], [])
    assert "Child 0" not in school.portal.get(room.path).text


@ON_SQLITE
def test_a_group_goes_with_all_its_tournaments_and_games_and_no_others(rami, school):
    played(rami, school.portal)
    do_chores(rami)
    Classroom(rami, 2, school.portal).start()
    kept, group_id = school.resigned(), rami.store.directory.find_group_id(school.portal.id, "CE1")

    calls = [delete_group(rami.services, group_id) for _ in range(2)]

    assert (calls, listed(school.portal)) == ([False, True], [])
    assert [game["id"] for game in school.portal.get("/v1/games").ok["items"]] == [kept["id"]]
    assert rami.store.directory.group_name(group_id) is None


@ON_SQLITE
def test_a_tournament_that_ended_under_1_1_is_listed_and_archived_after_the_upgrade(rami, school):
    room = played(rami, school.portal)
    before = answers(room, rami.client)
    position = position_of(from_timestamp(room.tournament["created_at"]), room.id)
    # That release listed it in Redis, and had no feed, no endings and no groups' names.
    rami.redis.zadd(old_list := keys.tournaments(school.portal.id, "ended"), {position: 0})
    group_id = rami.store.directory.find_group_id(school.portal.id, "CE1")
    rami.redis.delete(keys.ended(school.portal.id, "tournament-"), keys.group_name(group_id))
    rami.redis.delete(keys.FEED, keys.ARCHIVE, keys.ARCHIVE_COMMITS)
    rami.redis.set(keys.FORMAT, 2)
    rami.store.upgrade.mark(rami.clock.now())
    upgraded = rami.another(RAMI_ARCHIVE_URL=f"sqlite:///{rami.folder}/new.db")

    do_chores(upgraded)

    assert answers(room, upgraded.client) == before
    assert not is_in_redis(room)
    assert not rami.redis.exists(old_list)
    [result] = school.portal.via(upgraded.client).get("/v1/results").ok["items"]
    assert (result["group"], result["tournament_id"]) == ("CE1", room.id)
