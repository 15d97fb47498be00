"""The archive under real processes: `rami serve`, gevent, a PostgreSQL that fails, a Cluster."""

import json
import re
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from service.archive.database import Database
from service.archive.errors import ArchiveUnavailable
from service.runtime.settings import StartupError
from service.store import connect, keys
from tests.archive.databases import PostgreSQL
from tests.archive.school import School, do_chores, in_redis
from tests.deals import QUICK_WIN, win_quickly
from tests.in_process import Service
from tests.processes import Api, Rami, RedisServer, Worker, free_port, run_rami, wait_for
from tests.resilience.groups import Cluster
from tests.starting.test_compose import ROOT, compose

AT_ONCE = {"RAMI_ARCHIVE_AFTER_SECONDS": 0}


def win(portal):
    lea = portal.player()
    return win_quickly(lea, portal.create(player_ids=[lea.id], bots=["easy"], deals=[QUICK_WIN]))


def export(portal, game):
    return portal.get(f"/v1/games/{game['id']}/export")


def test_serve_archives_unasked_and_a_locked_file_holds_up_no_other_request(tmp_path):
    with Rami(tmp_path, **AT_ONCE) as rami:
        portal = rami.portal()
        kept, deleted = win(portal), win(portal)
        exported = export(portal, kept).ok
        redis = connect(redis_url(rami))
        wait_for(lambda: not redis.keys(keys.all_logs()))
    file = rami.data_dir / "archive.sqlite3"
    assert file.stat().st_mode & 0o077 == 0

    with Rami(tmp_path) as rami, ThreadPoolExecutor(1) as pool:
        portal, redis = portal.via(rami.client), connect(redis_url(rami))
        with closing(sqlite3.connect(file, isolation_level=None)) as writer:
            writer.execute("BEGIN IMMEDIATE")
            deleting = pool.submit(portal.request, "DELETE", f"/v1/games/{deleted['id']}")
            wait_for(lambda: redis.exists(keys.deleting()))
            assert export(portal, kept).ok == exported
            assert not deleting.done()
        assert deleting.result().status == 204
        assert "Games rebuilt: 1. Logs that do not verify: 0." in rami.rami("rebuild").stdout

    file.rename(tmp_path / "elsewhere")
    refused = run_rami("serve", "--port", 0, RAMI_DATA_DIR=rami.data_dir)
    assert refused.returncode == 1
    assert "keeps its older games in an archive" in refused.stderr
    assert not file.exists()


def test_a_stopped_servers_main_file_is_whole_and_an_earlier_copy_must_be_accepted(tmp_path):
    file, copy = tmp_path / "data" / "archive.sqlite3", tmp_path / "copy"

    def archive_a_game(rami, portal):
        game, redis = win(portal), connect(redis_url(rami))
        wait_for(lambda: not redis.keys(keys.all_logs()))
        return game

    with Rami(tmp_path, **AT_ONCE) as rami:
        kept = archive_a_game(rami, portal := rami.portal())
    copy.write_bytes(file.read_bytes())
    with Rami(tmp_path, **AT_ONCE) as rami:
        archive_a_game(rami, portal.via(rami.client))
    file.write_bytes(copy.read_bytes())

    assert "older than the store" in rami.rami("serve", "--port", 0).stderr
    assert "Games rebuilt: 1." in rami.rami("rebuild", "--accept-older-archive").stdout
    with Rami(tmp_path) as rami:
        results = portal.via(rami.client).get("/v1/results").ok["items"]
        assert [result["game_id"] for result in results] == [kept["id"]]


def test_with_no_archive_ended_games_stay_in_redis_and_earlier_ones_are_still_read(tmp_path):
    with Rami(tmp_path, **AT_ONCE) as rami:
        portal, redis = rami.portal(), connect(redis_url(rami))
        archived = win(portal)
        wait_for(lambda: not redis.keys(keys.all_logs()))

    with Rami(tmp_path, "--no-archive", **AT_ONCE) as rami:
        portal, redis = portal.via(rami.client), connect(redis_url(rami))
        kept, deleted = win(portal), win(portal)
        assert export(portal, archived).status == 200
        # Once workers have acted on a later deletion, they have had their chance to archive.
        wait_for(lambda: portal.request("DELETE", f"/v1/games/{deleted['id']}").status == 204)
        redis.delete(keys.routine("rest_from_scrubbing"))
        wait_for(lambda: redis.exists(keys.SCRUBBED))
        assert redis.exists(keys.log(kept["id"]))


def redis_url(rami):
    return (rami.data_dir / "store.url").read_text().strip()


def test_play_goes_on_while_postgresql_hangs_or_is_down_and_the_backlog_then_clears(tmp_path):
    with PostgreSQL() as database, RedisServer(tmp_path) as redis:
        url = database.new_database().replace("rami@", "rami:hunter2@")
        settings = {"RAMI_ARCHIVE_URL": url, "RAMI_METRICS_TOKEN": "secret", **AT_ONCE}
        with (
            Api(tmp_path, redis.url, **settings) as api,
            Worker(tmp_path, redis.url, **settings) as worker,
            ThreadPoolExecutor(1) as pool,
        ):
            portal = api.portal()
            old = win(portal)
            wait_for(lambda: not redis.client.keys(keys.all_logs()))
            exported = export(portal, old).ok

            with database.hanging():
                waiting = pool.submit(export, portal, old)
                recent = win(portal)
                assert waiting.result().error == (503, "unavailable")
            database.crash()

            newest = win(portal)
            assert export(portal, old).error == (503, "unavailable")
            assert "The archive cannot be used" in api.client.get("/readyz").ok["warnings"][-1]
            metrics = api.client.with_token("secret").get("/metrics").text
            assert 'rami_trouble{cause="archive"} 1' in metrics
            assert "rami_archive_backlog 0" not in metrics

            database.start()
            wait_for(lambda: not redis.client.keys(keys.all_logs()), 60)
            wait_for(lambda: export(portal, old).status == 200)
            assert export(portal, old).ok == exported
            results = [result["game_id"] for result in portal.get("/v1/results").ok["items"]]
            assert results == [game["id"] for game in (old, recent, newest)]
            assert "hunter2" not in api.log + worker.log
            assert "Traceback" not in api.log + worker.log


def test_a_worker_gives_up_on_a_postgresql_that_hangs(postgresql, monkeypatch):
    database = Database(postgresql.new_database())
    database.identify(create=True)
    monkeypatch.setattr("service.archive.postgresql.WORKER_SECONDS", 0.2)

    with postgresql.hanging(), pytest.raises(ArchiveUnavailable) as failure:
        database.ping()

    assert failure.value.cause == "No answer within 0.2 seconds"
    database.close()


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("postgresql://rami:hunter2@127.0.0.1:{port}/none", "Connection refused"),
        ("postgresql://rami:hunter2@127.0.0.1:port/none", "must look like postgresql://"),
        ("postgresql://rami:hunter2@127.0.0.1:{port}/none?colour=red", "colour"),
        ("postgresql://rami:a@hunter2@127.0.0.1:{port}/none", "written as %40"),
        ("sqlite:///{folder}", "unable to open"),
        ("sqlite:///{folder}/notes.txt", "not a database"),
    ],
)
def test_a_first_start_with_a_wrong_url_names_the_cause_and_pairs_nothing(
    redis, tmp_path, url, cause
):
    (tmp_path / "notes.txt").write_text("Somebody's notes. " * 100)

    with pytest.raises(StartupError, match=cause) as refusal:
        Service(redis, tmp_path, RAMI_ARCHIVE_URL=url.format(port=free_port(), folder=tmp_path))

    assert "hunter2" not in str(refusal.value)
    assert not redis.exists(keys.ARCHIVE)


@pytest.mark.parametrize("kind", ["sqlite"])
def test_games_move_and_are_deleted_on_a_cluster(tmp_path, archive_url):
    with Cluster() as cluster:
        rami = Service(connect(cluster.start(tmp_path).url), tmp_path, RAMI_ARCHIVE_URL=archive_url)
        school = School(rami)
        deleted, *kept = (school.resigned() for _ in range(4))
        do_chores(rami)
        school.delete(deleted)

        assert not any(in_redis(rami, game) for game in kept)
        assert school.lea.get("/v1/games").ok["items"] == [*map(school.lea.game, kept[::-1])]
        assert school.stats(school.lea)["games"] == 3
        rami.close()


def test_the_compose_profile_gives_every_process_an_unpublished_postgresql(tmp_path):
    text = (ROOT / "docker-compose.yml").read_text()
    (tmp_path / "docker-compose.yml").write_text(text)
    (tmp_path / ".env").write_text("\n".join(re.findall(r"#   (\w+=\S+)", text)))

    command = [*compose(), "config", "--format", "json"]
    services = json.loads(subprocess.check_output(command, cwd=tmp_path))["services"]

    assert "ports" not in services["archive"]
    user = services["archive"]["environment"]["POSTGRES_USER"]
    for name in ("api", "worker"):
        url = services[name]["environment"]["RAMI_ARCHIVE_URL"]
        assert url == f"postgresql://{user}@archive/{user}"
        assert "archive" in services[name]["depends_on"]
