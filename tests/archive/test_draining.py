"""Turning the archive on for a store that release 1.0 wrote, and on every kind of store."""

import base64
import json
from contextlib import suppress
from pathlib import Path

import pytest
from redis.exceptions import OutOfMemoryError

from service.store import Store, connect, keys
from service.store.operations.health import check_store
from tests.archive.school import (
    DAY,
    School,
    as_if_stored_by_1_0,
    do_chores,
    in_redis,
    let_a_day_expire,
    rows,
)
from tests.in_process import Service
from tests.processes import RedisServer
from tests.test_stored_formats import still_holds, with_aliases
from workers.chores import all_chores

STORED = json.loads((Path(__file__).parents[1] / "fixtures/format-1/store.json").read_text())


def load_what_1_0_stored(redis):
    for command in STORED["commands"]:
        words = [base64.b64decode(w["base64"]) if isinstance(w, dict) else w for w in command]
        redis.execute_command(*words)
    for portal_id in Store(redis).portals.ids():  # As if its portals had taken every webhook.
        owed, delivered = keys.webhooks(portal_id, "owed"), keys.webhooks(portal_id, "delivered")
        for game_id, version in redis.zrange(owed, 0, -1, withscores=True):
            redis.hset(delivered, game_id, int(version))
        redis.delete(owed, keys.webhooks(portal_id, "pending"))


def started(redis, folder, url):
    check_store(redis)
    rami = Service(redis, folder, RAMI_ARCHIVE_URL=url, RAMI_ARCHIVE_AFTER_SECONDS="0")
    rami.clock.at = STORED["now"]
    return rami


def ended_in_redis(rami):
    tables = map(rami.services.tables.load, rami.store.logs.ids())
    return [table for table in tables if table.game.result]


def test_what_1_0_stored_is_archived_and_still_answers_as_it_did(redis, tmp_path, archive_url):
    load_what_1_0_stored(redis)
    rami = started(redis, tmp_path, archive_url)
    rami.store.uptime.beat("the release that stored it", 0)  # So no outage renews a deadline.
    players = [rami.client.with_token(token) for token in STORED["tokens"].values()]
    assert 503 in {player.get("/v1/players/me/stats").status for player in players}

    do_chores(rami, after=0)

    assert rows(rami, "games") == 4
    assert ended_in_redis(rami) == []
    assert 503 not in {player.get("/v1/players/me/stats").status for player in players}
    for asked in STORED["requests"]:
        client = rami.client.with_token(STORED["tokens"].get(asked["by"]))
        answer = client.request(asked["method"], asked["path"], asked["body"], key=asked["key"])
        assert still_holds(answer.ok, with_aliases(asked["answer"], rami)), asked["path"]
    rami.close()


@pytest.mark.parametrize("kind", ["sqlite"])
def test_a_1_0_store_is_drained_although_redis_stays_full_throughout(tmp_path, archive_url):
    with RedisServer(tmp_path) as server:
        redis = connect(server.url)
        load_what_1_0_stored(redis)
        redis.config_set("maxmemory", 1)
        rami = started(redis, tmp_path, archive_url)
        of_portals = [t for t in ended_in_redis(rami) if t.header.portal_id != "public"]

        for chore in all_chores(rami.services).values():
            with suppress(OutOfMemoryError):
                while chore():
                    pass

        assert (ended_in_redis(rami), rows(rami, "games")) == ([], 4)
        redis.config_set("maxmemory", 0)
        do_chores(rami, after=1)
        assert rows(rami, "ledger_entries") == len(of_portals) > 0
        rami.close()


@pytest.mark.parametrize("kind", [None, "sqlite"])
def test_a_full_redis_still_archives_and_deletes(tmp_path, archive_url):
    with RedisServer(tmp_path) as server:
        rami = Service(connect(server.url), tmp_path, RAMI_ARCHIVE_URL=archive_url)
        school = School(rami)
        expired = school.resigned()
        school.keep_for(1)
        rami.clock.advance(DAY)
        asked, kept = school.resigned(), school.resigned()
        rami.redis.config_set("maxmemory", 1)

        assert school.delete(asked).status == 204
        do_chores(rami)

        assert not any(in_redis(rami, game) for game in (expired, asked))
        assert in_redis(rami, kept) == (not archive_url)
        assert school.stats(school.lea)["games"] == 1
        rami.close()


@pytest.mark.parametrize("kind", ["sqlite"])
@pytest.mark.parametrize("backend", ["fakeredis", "valkey", "batching"])
def test_games_move_and_are_deleted_on_every_kind_of_store(rami, school):
    deleted, kept = school.resigned(), school.resigned()
    do_chores(rami)
    school.delete(deleted)

    assert not in_redis(rami, kept)
    assert [r["game_id"] for r in school.portal.get("/v1/results").ok["items"]] == [kept["id"]]
    assert school.stats(school.lea)["games"] == 1


@pytest.mark.parametrize("kind", ["sqlite"])
def test_a_game_from_1_0_that_stays_in_redis_still_names_its_archived_rematch(rami, school):
    game = school.scripted_win()
    rematch = school.resigned_rematch(game)
    upgraded = as_if_stored_by_1_0(rami)
    rami.store.deliveries.owe(school.portal.id, game["id"], game["version"], rami.clock.now())

    do_chores(upgraded)
    let_a_day_expire(rami)

    assert (in_redis(rami, game), in_redis(rami, rematch)) == (True, False)
    assert school.lea.game(game)["rematch_id"] == rematch["id"]
