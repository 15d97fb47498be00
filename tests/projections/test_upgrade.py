"""Release 1.1 wrote these stores and this archive, and gave these answers. Never make them again.

Its ledger and its results have the games in different orders. One game was deleted, and the last
was still waiting for its place in the ledger.
"""

import json
import sqlite3
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from threading import current_thread, main_thread
from unittest.mock import patch

import msgspec
import pytest

from service.application.ageing.retention import clear_out_redis
from service.application.operations.rebuild import rebuild, reset
from service.application.operations.upgrading import upgrade
from service.runtime.settings import StartupError
from service.store.backup import dump
from service.store.operations.health import check_store
from tests.archive.school import Crash, do_chores
from tests.audit.portal_games import bundle, ended_game
from tests.audit.second_ledger_verifier import verify_bundle
from tests.in_process import Service, StillClock
from tests.test_stored_formats import still_holds

FIXTURES = Path(__file__).parents[1] / "fixtures/format-2"


class Stored:
    def __init__(self, name, redis, folder):
        self.then = json.loads((FIXTURES / f"read-side-{name}.json").read_text())
        self.redis, self.folder, self.url = redis, folder, ""
        dump.write(redis, msgspec.convert(self.then["store"], list[dump.Record]))
        if self.then["archive"]:
            self.url = f"sqlite:///{folder}/archive.db"
            with closing(sqlite3.connect(folder / "archive.db")) as archive:
                archive.executescript("\n".join(self.then["archive"]))

    def start(self):
        check_store(self.redis)
        clock = StillClock(self.then["now"])
        self.rami = Service(self.redis, self.folder, clock, RAMI_ARCHIVE_URL=self.url)
        self.portal = self.client("portal")
        return self.rami

    def client(self, who):
        return self.rami.client.with_token(self.then["tokens"][who])

    def check(self):
        for question, answer in self.then["answers"].items():
            who, path = question.split()
            assert still_holds(self.client(who).get(path).ok, answer), question
        lines = bundle(self.portal)
        assert still_holds(lines[1:-2], self.then["ledger"])
        verify_bundle(lines, [self.then["checkpoint"]])


@pytest.fixture(params=["with-archive", "without-archive"])
def stored(request, redis, tmp_path):
    stored = Stored(request.param, redis, tmp_path)
    yield stored
    stored.rami.close()


def test_answers_cursors_and_checkpoints_hold_after_the_upgrade_and_after_a_reset(stored):
    rami = stored.start()
    for path in ("games", "results", "ledger/checkpoint"):
        assert stored.portal.get(f"/v1/{path}").error == (503, "unavailable")

    do_chores(rami, after=0)

    stored.check()
    assert not [key for key in rami.redis.scan_iter() if key.endswith((b":results", b":entries"))]
    for name in rami.services.read_side.runners:
        reset(rami.services, name)
    assert not any(outcome.fault for outcome in rebuild(rami.services))
    stored.check()


def test_a_game_that_ends_during_the_upgrade_follows_every_saved_cursor(stored):
    rami = stored.start()
    rami.clock.advance(-3600)
    game_id = ended_game(rami, stored.portal)

    do_chores(rami, after=0)

    *_, caught_up = (asked for asked in stored.then["answers"] if "/results" in asked)
    news = stored.portal.get(caught_up.split()[1]).ok["items"]
    assert [result["game_id"] for result in news] == [game_id]
    verify_bundle(lines := bundle(stored.portal), [stored.then["checkpoint"]])
    assert lines[-2]["game_id"] == game_id


def test_an_upgrade_that_is_killed_again_and_again_resumes(stored):
    """Each run dies at a later command to Redis than the last one, counted from where it starts."""
    rami = stored.start()
    run, kills = rami.redis.execute_command, 0

    while rami.store.upgrade.steps_left():
        commands, kills = count(), kills + 1

        def dying(*args, commands=commands, last=kills, **options):
            if current_thread() is main_thread() and next(commands) == last:
                raise Crash
            return run(*args, **options)

        with patch.object(rami.redis, "execute_command", dying), suppress(Crash):
            list(upgrade(rami.services))

    assert kills > 10
    stored.check()


def test_a_command_leaves_alone_a_store_that_the_older_release_may_be_serving(stored):
    with pytest.raises(StartupError, match="an older release's"):
        Service(stored.redis, stored.folder, RAMI_ARCHIVE_URL=stored.url)

    stored.start()


def test_a_guests_game_that_is_archived_in_the_middle_of_the_upgrade_stays_listed(redis, tmp_path):
    """No ledger names it, and the replay of Redis's logs comes too late to find it."""
    stored = Stored("without-archive", redis, tmp_path)
    stored.url = f"sqlite:///{tmp_path}/archive.db"
    with closing(stored.start()) as rami:
        steps = upgrade(rami.services)
        while "facts" in rami.store.upgrade.steps_left():
            next(steps)
        steps.close()
        rami.clock.advance(2 * 3600)
        assert rami.store.logs.endings.oldest(["public"])
        while clear_out_redis(rami.services):
            pass
        assert not rami.store.logs.endings.oldest(["public"])

        do_chores(rami, after=0)

        stored.check()
