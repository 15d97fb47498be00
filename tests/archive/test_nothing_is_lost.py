from operator import attrgetter

import pytest
from msgspec.structs import replace
from sqlalchemy import update

from service.application.ageing.retention import clear_out_redis
from service.application.operations.rebuild import rebuild
from service.archive import schema
from service.archive.errors import ArchiveUnavailable
from service.archive.packing import GAMES
from service.eventsourcing.event_store import Append
from service.game import Ended
from service.runtime.settings import StartupError
from service.store import keys
from tests.archive.school import (
    HOUR,
    ON_SQLITE,
    School,
    archive_down,
    crash_at,
    do_chores,
    in_redis,
    let_a_day_expire,
    mentions_in_redis,
    rows,
)
from tests.in_process import Service
from tests.portals.receiver import Receiver
from workers.webhooks.courier import Courier

STEPS = [
    ("tombstones", "place"),
    ("logs.loose_ends", "forget_webhooks"),
    ("tombstones", "remove_logs"),
    ("endings", "remove"),
]


def answers(school, game):
    paths = [f"/v1/games/{game['id']}/export", "/v1/games", "/v1/results"]
    return [school.portal.get(path).ok for path in paths], school.stats(school.lea)


def dump(redis):
    return {key: redis.dump(key) for key in redis.scan_iter()}


def roll_back(redis, dumped):
    redis.flushall()
    for key, value in dumped.items():
        redis.restore(key, 0, value, replace=True)  # The heartbeat may have written meanwhile.


def test_a_worker_killed_at_any_step_of_a_move_loses_and_doubles_nothing(rami, school):
    for count, (part, method) in enumerate(STEPS, start=1):
        game = school.resigned()
        before = answers(school, game)
        rami.clock.advance(HOUR)

        with crash_at(attrgetter(part)(rami.store), method):
            clear_out_redis(rami.services)

        assert answers(school, game) == before, method
        do_chores(rami, after=11)
        assert answers(school, game) == before, method
        do_chores(rami)
        let_a_day_expire(rami)
        assert (rows(rami, "games"), mentions_in_redis(rami, game)) == (count, []), method


def test_a_transaction_that_fails_half_way_leaves_the_game_whole_in_redis(rami, school):
    game = school.resigned()
    before = answers(school, game)
    rami.clock.advance(HOUR)

    with crash_at(rami.services.archive.database._backend, "commit"):
        clear_out_redis(rami.services)

    assert (rows(rami, "games"), in_redis(rami, game)) == (0, True)
    do_chores(rami, after=11)
    assert not in_redis(rami, game)
    assert answers(school, game) == before


@ON_SQLITE
def test_with_the_archive_down_play_goes_on_and_old_games_are_503(rami, school):
    lea, tom, portal = school.lea, school.tom, school.portal
    old = [player.post("/v1/quick-play", {"level": 1}).ok for player in (lea, tom)][-1]
    tom.move(old, "resign")
    cursor = portal.get("/v1/results").ok["next_cursor"]
    do_chores(rami)

    with archive_down(rami):
        recent = school.resigned()
        *_, rematch = (player.move(recent, "rematch").ok for player in (lea, tom))
        assert lea.game(recent)["rematch_id"] == rematch["id"]
        assert lea.post("/v1/quick-play", {"level": 1}, key="new").ok["status"] == "waiting"
        assert lea.get("/v1/games?status=playing").ok["items"][0]["id"] == rematch["id"]
        for path in (f"games/{old['id']}", "games", "results", f"players/{lea.id}/stats"):
            assert portal.get(f"/v1/{path}").error == (503, "unavailable")
        assert lea.move(old, "rematch").status == school.delete(recent).status == 503
        rami.clock.advance(HOUR)
        with pytest.raises(ArchiveUnavailable):
            clear_out_redis(rami.services)
        assert in_redis(rami, recent)

    do_chores(rami, after=0)
    assert not in_redis(rami, recent)
    assert portal.get(f"/v1/results?cursor={cursor}").ok["items"][0]["game_id"] == recent["id"]


@ON_SQLITE
def test_a_rematch_that_is_archived_first_is_not_dealt_again_while_the_archive_is_down(
    rami, school
):
    game = school.scripted_win()
    rami.store.endings.postpone(school.portal.id, {game["id"]: rami.clock.now() + 10**9})
    rematch = school.resigned_rematch(game)
    rami.clock.advance(HOUR)
    clear_out_redis(rami.services)
    let_a_day_expire(rami)
    assert (in_redis(rami, game), in_redis(rami, rematch)) == (True, False)

    with archive_down(rami):
        assert school.lea.game(game)["rematch_id"] == rematch["id"]
        assert school.lea.move(game, "rematch").status == 503


@ON_SQLITE
def test_a_game_waits_for_its_webhooks_and_none_is_sent_again_after_it_has_moved(rami):
    with Receiver().start() as receiver:
        school, courier = School(rami, webhook_url=receiver.url), Courier(rami.services)
        game = school.scripted_win()
        do_chores(rami)
        assert in_redis(rami, game)

        courier.deliver_due(school.portal.id)
        do_chores(rami, after=700)
        rami.services.tables.publish(game["id"], game["version"])
        list(rebuild(rami.services))
        courier.deliver_due(school.portal.id)

        sent = [post.type for post in receiver.posts]
        assert sent == ["game.started", "round.ended", "game.ended"]
        assert not in_redis(rami, game)
        assert not rami.redis.keys(keys.webhooks(school.portal.id, "*"))


@ON_SQLITE
def test_a_game_waits_for_its_outbox_entry(rami, school):
    game = school.deal()
    with crash_at(rami.store.feed, "note"):
        school.tom.move(game, "resign")
    do_chores(rami)
    assert in_redis(rami, game)
    assert school.delete(game).error == (409, "game_not_settled")

    rami.drain_outbox()
    do_chores(rami)

    assert not in_redis(rami, game)
    assert len(school.portal.get("/v1/results").ok["items"]) == 1


@ON_SQLITE
def test_what_a_slow_process_files_after_the_move_is_taken_back(rami, school):
    game = school.resigned()
    table, before = rami.services.tables.load(game["id"]), answers(school, game)
    do_chores(rami)

    for subscriber in rami.services.tables.subscribers:
        subscriber.apply(table)

    assert answers(school, game) == before
    do_chores(rami)
    do_chores(rami)
    let_a_day_expire(rami)
    assert mentions_in_redis(rami, game) == []


@ON_SQLITE
def test_a_log_that_has_left_redis_cannot_be_started_again(rami, school):
    tables = rami.services.tables
    game = school.scripted_win()
    table, entries = tables.load_whole(game["id"])
    do_chores(rami)

    assert not tables.store.append(Append(table.id, table.header, 0, "", entries))
    let_a_day_expire(rami)
    derived = replace(table.header, quick_play=True)
    assert not tables.store.append(Append(table.id, derived, 0, "", entries))


@pytest.mark.parametrize("repair", [do_chores, lambda rami: list(rebuild(rami.services))])
def test_where_an_older_redis_disagrees_the_archive_wins(rami, school, repair):
    kept, deleted = school.deal(), school.resigned()
    older = dump(rami.redis)
    school.tom.move(kept, "resign")
    school.resigned()
    school.delete(deleted)
    do_chores(rami)
    before = answers(school, kept)

    roll_back(rami.redis, older)
    assert school.lea.game(kept)["status"] == "playing"
    repair(rami)

    assert answers(school, kept) == before
    assert school.portal.get(f"/v1/games/{deleted['id']}").status == 404


def test_a_changed_row_fails_alone_and_is_named_by_a_rebuild(rami, school):
    damaged, sound = school.scripted_win(), school.scripted_win()
    do_chores(rami)
    table, (*entries, last) = rami.services.tables.load_whole(damaged["id"])
    games, row = schema.games, schema.games.c.id == damaged["id"]

    with rami.services.archive.database.writing() as connection:
        forged = GAMES.pack(table.header, [*entries, replace(last, event=Ended(1, "points"))])
        connection.execute(update(games).where(row).values(log=forged))

    assert school.lea.get(f"/v1/games/{damaged['id']}").error == (409, "log_unreadable")
    assert rami.guest().get(f"/v1/games/{damaged['id']}").error == (404, "not_found")
    assert [game["id"] for game in school.lea.get("/v1/games").ok["items"]] == [sound["id"]]
    assert {outcome.id: outcome.fault for outcome in rebuild(rami.services)} == {
        damaged["id"]: f"Game {damaged['id']} does not verify. Its archived log is damaged.",
        sound["id"]: None,
    }


@ON_SQLITE
def test_a_log_whose_chain_is_broken_stays_in_redis_and_holds_up_no_other(rami, school):
    broken, sound = school.scripted_win(), school.scripted_win()
    key = keys.log(broken["id"])
    entries = rami.redis.xrange(key)
    rami.redis.delete(key)
    for id, stored in entries:
        event = stored[b"event"].replace(b'"ended",0', b'"ended",1')
        rami.redis.xadd(key, stored | {b"event": event}, id=id)

    do_chores(rami)

    assert (in_redis(rami, broken), in_redis(rami, sound)) == (True, False)


def test_a_process_refuses_to_start_without_the_archive_that_its_store_has_used(rami, tmp_path):
    with pytest.raises(StartupError, match="keeps its older games in an archive"):
        rami.another()
    (tmp_path / "empty.db").touch()
    with pytest.raises(StartupError, match="not the one that this store has used"):
        rami.another(RAMI_ARCHIVE_URL=f"sqlite:///{tmp_path}/empty.db")
    with rami.services.archive.database.writing() as connection:
        connection.execute(update(schema.about).values(schema_version=99))
    with pytest.raises(StartupError, match="schema 99, from a newer Rami"):
        rami.another(RAMI_ARCHIVE_URL=rami.settings.archive_url)


def test_a_process_that_was_started_before_the_archive_answers_503_and_not_404(redis, tmp_path):
    earlier = Service(redis, tmp_path)
    school = School(earlier)
    game = school.scripted_win()

    do_chores(earlier.another(RAMI_ARCHIVE_URL=f"sqlite:///{tmp_path}/archive.db"))

    for path in (f"/v1/games/{game['id']}", "/v1/games", "/v1/results"):
        assert school.portal.get(path).error == (503, "unavailable")
    assert school.deal()["status"] == "playing"
    earlier.close()
