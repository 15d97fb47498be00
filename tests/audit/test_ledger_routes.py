"""Checkpoints and bundles, through the API."""

import base64
import gzip
import json

import pytest

from service.application.games import downloads
from service.application.operations.upgrading import upgrade
from service.store import keys
from service.store.operations.health import check_store
from service.times import to_timestamp
from tests.archive.school import rows
from tests.audit.exports import FIXTURES
from tests.audit.portal_games import bundle, bundle_text, drop_log, ended_game, entered
from tests.audit.second_ledger_verifier import verify_bundle
from tests.cli.auditor import Auditor


@pytest.fixture
def portal(rami):
    return rami.portal()


def checkpoint(portal):
    return portal.get("/v1/ledger/checkpoint").ok


def streamed(rami, portal, **headers):
    return rami.app.test_client().get("/v1/ledger/bundle", headers=portal.auth | headers)


def test_a_bundle_holds_each_ended_game_in_order_and_passes_both_verifiers(rami, portal, tmp_path):
    kept, games = [checkpoint(portal)], []
    for _ in range(3):
        games.append(ended_game(rami, portal))
        kept.append(checkpoint(portal))
    portal.create(bots=["easy"])
    lines = bundle(portal)

    assert [each["size"] for each in kept] == [0, 1, 2, 3]
    exports = [portal.get(f"/v1/games/{game_id}/export").ok for game_id in games]
    assert [line["export"] for line in lines[1:-1]] == exports
    verify_bundle(lines, kept)
    audit = Auditor(tmp_path, rami.client.get("/v1/signing-keys").ok)
    assert audit(bundle_text(portal), kept=kept).last_line.startswith(
        "8 checked: 8 sound, 0 not sound, 0 unreadable."
    )


def test_a_log_of_several_pages_comes_whole_on_its_line(rami, portal, monkeypatch):
    for module in ("store.logs.paging", "application.games.exports"):
        monkeypatch.setattr(f"service.{module}.PAGE", 2)
    ended_game(rami, portal)
    lines = bundle(portal)
    assert len(lines[1]["export"]["events"]) > 4
    verify_bundle(lines)


def test_each_portal_has_its_own_ledger_and_guests_have_none(rami, portal):
    other, guest = rami.portal("Other"), rami.guest()
    mine, theirs = ended_game(rami, portal), ended_game(rami, other)
    assert guest.move(guest.create(bots=["easy"]), "resign").ok
    assert (entered(portal), entered(other)) == ([("ended", mine)], [("ended", theirs)])
    assert rows(rami, "ledger_entries") == 2
    for player in (guest, portal.player()):
        for route in ("checkpoint", "bundle"):
            assert player.get(f"/v1/ledger/{route}").error == (403, "forbidden")


def test_a_run_is_chosen_by_time_or_by_sequence_and_runs_join_up(rami, portal):
    games = [("ended", ended_game(rami, portal)) for _ in range(5)]
    second, fourth = (to_timestamp(rami.clock.now() - ago) for ago in (3000, 1000))
    runs = {
        f"?until={second}": games[:1],
        f"?since={second}&until={fourth}": games[1:3],
        f"?since={fourth.replace('Z', '%2B00:00')}": games[3:],
        "?after=2": games[2:],
        f"?after=2&until={fourth}": games[2:3],
        f"?after=4&until={fourth}": [],
        "?after=9": [],
        "?since=2099-01-01T00:00:00Z": [],
        "?until=0001-01-01T00:00:00Z": [],
    }
    assert {query: entered(portal, query) for query in runs} == runs
    for query in runs:
        verify_bundle(bundle(portal, query))


@pytest.mark.parametrize(
    "query",
    [
        *("since=yesterday", "since=2027-01-01", "until=2027-01-01T00:00:00", "after=-1"),
        "since=2027-01-01T00:00:00Z&after=1",
        "since=2027-01-02T00:00:00Z&until=2027-01-01T00:00:00Z",
    ],
)
def test_a_run_that_makes_no_sense_is_refused(portal, query):
    assert portal.get(f"/v1/ledger/bundle?{query}").status == 422


def test_a_bundle_is_gzipped_only_on_request(rami, portal):
    ended_game(rami, portal)
    packed = streamed(rami, portal, **{"Accept-Encoding": "br, gzip"})
    assert packed.headers["Content-Encoding"] == "gzip"
    assert gzip.decompress(packed.data).decode() == bundle_text(portal)
    assert (
        "Content-Encoding" not in streamed(rami, portal, **{"Accept-Encoding": "gzip;q=0"}).headers
    )


def test_times_never_go_back_when_the_clock_does(rami, portal):
    ended_game(rami, portal)
    rami.clock.advance(5)
    kept = checkpoint(portal)
    rami.clock.advance(-600)
    ended_game(rami, portal)
    lines = bundle(portal)
    assert lines[2]["recorded_at"] == lines[-1]["signed_at"] == kept["signed_at"]
    verify_bundle(lines, [kept])


def test_a_game_is_entered_even_if_its_process_dies_right_after_the_last_move(
    rami, portal, monkeypatch
):
    with monkeypatch.context() as dead:
        dead.setattr(rami.services.tables, "_tell", lambda *_: None)
        game_id = ended_game(rami, portal)
    assert entered(portal) == []
    rami.drain_outbox()
    assert entered(portal) == [("ended", game_id)]


def test_a_revived_games_seed_stays_out_of_the_bundle(rami, portal):
    game_id = ended_game(rami, portal)
    ending = [entry_id for entry_id, _ in rami.redis.xrange(keys.log(game_id))[4:]]
    rami.redis.xdel(keys.log(game_id), *ending)
    [line] = bundle(portal)[1:-1]
    assert (line["export"], line["deleted_by"]) == (None, None)


def test_a_game_whose_log_goes_while_it_is_read_is_never_signed_in_part(rami, portal, monkeypatch):
    game_id, tables = ended_game(rami, portal), rami.services.tables
    pages = tables.pages
    monkeypatch.setattr(tables, "pages", lambda table: drop_log(rami, game_id) or pages(table))
    assert bundle(portal)[1]["export"] is None


def test_a_bundle_is_made_as_it_is_read_and_holds_up_no_other_meanwhile(rami, portal, monkeypatch):
    monkeypatch.setattr(downloads, "_WORK_SECONDS", -1)
    games, loaded, load_at = (
        [ended_game(rami, portal) for _ in range(4)],
        [],
        rami.services.tables.load_at,
    )
    monkeypatch.setattr(
        rami.services.tables, "load_at", lambda *a: loaded.append(a[0]) or load_at(*a)
    )
    with streamed(rami, portal) as stalled:
        pieces = stalled.iter_encoded()
        assert games[0].encode() in next(pieces) + next(pieces)
        assert loaded == games[:1]
        assert len(entered(portal)) == 4


def test_a_bundle_breaks_off_if_its_key_is_revoked(rami, portal, monkeypatch):
    monkeypatch.setattr(downloads, "_WORK_SECONDS", -1)
    ended_game(rami, portal)
    with streamed(rami, portal) as answer:
        rami.store.portals.revoke(rami.store.portals.get(portal.id))
        with pytest.raises(ConnectionAbortedError):
            list(answer.iter_encoded())


def test_games_that_ended_under_release_1_0_are_entered_and_until_then_it_answers_503(rami):
    stored = json.loads((FIXTURES.parent / "store.json").read_text())
    for command in stored["commands"]:
        words = (base64.b64decode(w["base64"]) if isinstance(w, dict) else w for w in command)
        rami.redis.execute_command(*words)
    check_store(rami.redis)
    rami.clock.at, portal = stored["now"], rami.client.with_token(stored["tokens"]["portal"])
    assert [portal.get(f"/v1/ledger/{route}").status for route in ("checkpoint", "bundle")] == [
        503
    ] * 2

    list(upgrade(rami.services))
    results = [("ended", result["game_id"]) for result in portal.get("/v1/results").ok["items"]]
    assert sorted(entered(portal)) == sorted(results) != []
    verify_bundle(bundle(portal))
