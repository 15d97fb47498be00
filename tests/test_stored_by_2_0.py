"""Release 2.0's archive, backup and downloads open in every later one. Never make them again.

One school's store was kept before its archive was turned on, as `store.json`, and after. Between
the two, a game and a tournament were deleted, and a pupil was erased.
"""

import json
import sqlite3
from contextlib import closing

import pytest

from service.application.operations.rebuild import rebuild, reset
from tests.archive.school import do_chores
from tests.audit.portal_games import bundle
from tests.audit.second_ledger_verifier import verify_bundle
from tests.backup.world import restore
from tests.cli.auditor import Auditor
from tests.in_process import Service, StillClock
from tests.test_stored_formats import FIXTURES, check_answers, load, resume, still_holds
from tests.tournaments.classroom import tournaments_runner

KEPT = FIXTURES / "format-3"


def read(name):
    return json.loads((KEPT / name).read_text())


def lines_of(name):
    return [json.loads(line) for line in (KEPT / name).read_text().splitlines()]


@pytest.fixture
def then():
    return read("store-with-archive.json")


@pytest.fixture(params=["the store and its archive", "the backup"])
def rami(request, then, redis, tmp_path):
    settings = {"RAMI_ARCHIVE_URL": f"sqlite:///{tmp_path}/archive.db"}
    if request.param == "the backup":
        restore(KEPT / "backup", redis, tmp_path, **settings)
    else:
        with closing(sqlite3.connect(tmp_path / "archive.db")) as archive:
            archive.executescript((KEPT / "archive.sql").read_text())
        (tmp_path / "signing-keys.json").write_text((KEPT / "backup/signing-keys.json").read_text())
        load(then, redis)
    with closing(Service(redis, tmp_path, StillClock(then["now"]), **settings)) as service:
        resume(then, service)
        yield service


@pytest.fixture
def portal(rami, then):
    return rami.client.with_token(then["tokens"]["portal"])


def test_every_request_is_answered_as_it_was_and_what_was_deleted_stays_so(rami, then, portal):
    check_answers(then, rami)

    assert [portal.get(path).status for path in then["gone"]] == [404] * 5
    entries = bundle(portal)
    assert still_holds(entries[1:-1], lines_of("bundle.jsonl")[1:-1])
    verify_bundle(entries, [read("checkpoint.json")])


def test_every_log_verifies_and_the_read_models_can_be_made_again(rami, then):
    for name in rami.services.read_side.runners:
        reset(rami.services, name)
    outcomes = list(rebuild(rami.services))
    do_chores(rami, after=0)

    assert {(each.is_a_game, each.fault) for each in outcomes} == {(True, None), (False, None)}
    check_answers(then, rami)


def test_the_tablet_is_still_paired_and_the_paused_tournament_goes_on(rami, then, portal):
    club, paused = then["class"], then["tournaments"]["paused"]
    tablet, pupil = (rami.client.with_token(club[who]) for who in ("tablet", "pupil"))

    assert pupil.get("/v1/players/me").ok["name"] == "Lou"
    assert tablet.post(f"{club['path']}/pupils/{club['pupil_id']}/tokens").ok["token"]
    assert portal.get(paused).ok["paused"]
    assert portal.post(f"{paused}/next-round", {"round": 1}).ok["paused"] is False
    tournaments_runner(rami.turns._rami).do_due_work()
    assert len(portal.get(paused).ok["pairings"]) == 1


def test_the_bundle_its_checkpoint_and_a_players_data_pass_the_audit(tmp_path):
    audit = Auditor(tmp_path, read("exports/signing-keys.jwks"))

    ledger = audit(lines_of("bundle.jsonl"), kept=[read("checkpoint.json")])
    data = audit(lines_of("player-data.jsonl"))

    assert (ledger.status, "agrees with" in ledger.text) == (0, True)
    assert (data.status, "sound, origin verified" in data.text) == (0, True)
