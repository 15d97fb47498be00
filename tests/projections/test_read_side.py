import re
import shutil
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import pytest
from sqlalchemy import event, select
from sqlalchemy.exc import OperationalError

from service.application import features, wiring
from service.application.operations.rebuild import reset
from service.archive.errors import ArchiveUnavailable
from service.projections import read_side
from service.store import keys
from tests.archive.school import ALSO_WITHOUT_AN_ARCHIVE, crash_at, do_chores, rows
from tests.archive.test_nothing_is_lost import dump, roll_back
from tests.audit.portal_games import bundle
from tests.in_process import Service

NO_ARCHIVE = pytest.mark.parametrize("kind", [None])
TOUR = (Path(__file__).parents[2] / "docs/architecture.md").read_text()


def answers(school, client=None):
    portal = school.portal.via(client) if client else school.portal
    paths = ["games", "results", f"players/{school.lea.id}/stats", "ledger/checkpoint"]
    return [portal.get(f"/v1/{path}").ok for path in paths], bundle(portal)


def another(rami):
    return rami.another(RAMI_ARCHIVE_URL=rami.settings.archive_url or "")


@pytest.fixture
def tour(monkeypatch):
    """The tour's own read model, added as the tour says."""
    [example] = [code for code in re.findall(r"```python\n(.*?)```", TOUR, re.S) if "WINS" in code]
    exec(example, names := {})
    monkeypatch.setattr(wiring, "PROJECTIONS", [*features.PROJECTIONS])
    return names


def add(projection):
    wiring.PROJECTIONS[len(features.PROJECTIONS) :] = [projection]


@ALSO_WITHOUT_AN_ARCHIVE
def test_the_tours_read_model_has_older_games_and_follows_deletion_erasure_and_reset(
    rami, school, tour
):
    archived, deleted = school.scripted_win(), school.scripted_win()
    do_chores(rami)
    add(tour["WINS"])
    services = another(rami).services
    school.scripted_win()

    assert tour["wins_of"](services, school.lea.id) == 3
    school.delete(deleted)
    assert tour["wins_of"](services, school.lea.id) == 2
    reset(services, "wins")
    assert tour["wins_of"](services, school.lea.id) == 2
    assert school.portal.request("DELETE", f"/v1/players/{school.lea.id}").status == 204
    assert tour["wins_of"](services, school.lea.id) == 0
    assert school.portal.game(archived)["status"] == "ended"


@ALSO_WITHOUT_AN_ARCHIVE
def test_a_higher_version_makes_its_tables_again_and_an_older_process_keeps_off(rami, school, tour):
    school.scripted_win()
    add(tour["WINS"])
    older = another(rami).services
    assert tour["wins_of"](older, school.lea.id) == 1

    add(replace(tour["WINS"], version=2, rows_of=lambda game: []))

    assert tour["wins_of"](another(rami).services, school.lea.id) == 0
    with pytest.raises(ArchiveUnavailable):
        tour["wins_of"](older, school.lea.id)


@contextmanager
def refusing_writes(rami, table):
    def refuse(connection, cursor, statement, *_):
        if statement.startswith(f"INSERT INTO {table} "):
            raise OperationalError("", None, PermissionError("Permission denied"))

    engine = rami.services.read_side.database.engine
    event.listen(engine, "before_cursor_execute", refuse)
    yield
    event.remove(engine, "before_cursor_execute", refuse)


@ALSO_WITHOUT_AN_ARCHIVE
def test_a_projection_that_cannot_write_holds_up_no_other_and_catches_up(rami, school):
    def warnings():
        return " ".join(rami.client.get("/readyz").ok["warnings"])

    with refusing_writes(rami, "stats_totals"):
        game = school.resigned()

        assert school.lea.get("/v1/players/me/stats").error == (503, "unavailable")
        assert [item["id"] for item in school.lea.get("/v1/games").ok["items"]] == [game["id"]]
        assert len(school.portal.get("/v1/results").ok["items"]) == 1
        assert school.portal.get("/v1/ledger/checkpoint").ok["size"] == 1
        assert "Projections that fail or are far behind: stats." in warnings()
        assert rows(rami, "stats_tallies") == 0

    do_chores(rami, after=0)
    assert (rows(rami, "stats_tallies"), "Projections" in warnings()) == (2, False)


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_a_process_that_dies_before_its_commit_leaves_rows_and_checkpoint_together(rami, school):
    school.resigned()
    do_chores(rami)
    school.resigned()
    side = rami.services.read_side
    side.copy_the_feed()

    with crash_at(side.database._backend, "commit"):
        side.runners["stats"].step()

    assert rows(rami, "stats_tallies") == 2
    assert school.stats(school.lea)["games"] == 2


@pytest.mark.parametrize("kind", ["sqlite"])
def test_far_behind_it_answers_503_and_never_a_wrong_figure(rami, school, monkeypatch):
    monkeypatch.setattr(read_side, "_FAR_BEHIND", 2)
    for _ in range(3):
        school.resigned()

    assert school.lea.get("/v1/players/me/stats").error == (503, "unavailable")
    do_chores(rami, after=0)
    assert school.stats(school.lea)["games"] == 3


@pytest.mark.parametrize("kind", ["sqlite"])
def test_a_reset_during_a_read_gives_503(rami, school, tour):
    add(tour["WINS"])
    school.scripted_win()
    services = another(rami).services

    def read():
        with services.read_side.reading(tour["WINS"]) as connection:
            reset(services, "wins")
            connection.execute(select(tour["wins"])).all()

    with pytest.raises(read_side.CatchingUp):
        read()


@NO_ARCHIVE
def test_two_hosts_answer_alike_and_one_that_loses_its_folder_loses_nothing(rami, school, tmp_path):
    deleted = school.resigned()
    first = answers(school)
    school.resigned(2)
    school.delete(deleted)
    key_file = {"RAMI_SIGNING_KEYS_FILE": str(rami.settings.signing_keys_file)}

    for _ in range(2):
        host = Service(rami.redis, tmp_path / "second", rami.clock, **key_file)
        assert answers(school, host.client) == answers(school) != first
        host.close()
        shutil.rmtree(tmp_path / "second")


@NO_ARCHIVE
def test_a_cache_that_is_ahead_of_redis_starts_again(rami, school):
    school.resigned()
    older = dump(rami.redis)
    school.resigned(2)
    assert school.stats(school.lea)["games"] == 2

    roll_back(rami.redis, older)
    later = school.resigned(3)

    assert [row["level"] for row in school.stats(school.lea)["by_level"]] == [1, 3]
    assert [line["game_id"] for line in bundle(school.portal)[2:-1]] == [later["id"]]


@pytest.mark.parametrize("kind", ["sqlite"])
def test_play_needs_no_sql_and_the_feed_holds_no_name(rami, school):
    statements = []
    engine = rami.services.read_side.database.engine
    event.listen(engine, "before_cursor_execute", lambda *call: statements.append(call[2]))

    school.resigned(reference="homework")
    assert school.portal.request("DELETE", f"/v1/players/{school.lea.id}").status == 204

    facts = b" ".join(rami.redis.zrange(keys.FEED, 0, -1)).decode()
    assert (statements, re.findall("ended|erased|Léa|homework", facts)) == ([], ["ended", "erased"])


@NO_ARCHIVE
def test_only_a_player_and_their_portal_list_their_games(rami, school):
    game = school.resigned(options={"visibility": "public"})
    theirs = f"/v1/games?player_id={school.lea.id}"

    for allowed in (school.lea, school.portal):
        assert [item["id"] for item in allowed.get(theirs).ok["items"]] == [game["id"]]
    for other in (school.tom, rami.guest()):
        assert other.get(theirs).error == (403, "forbidden")
    assert rami.portal("Another").get(theirs).ok["items"] == []
