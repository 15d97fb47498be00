"""Deleting a class, erasing its last teacher, and retention."""

import pytest
from redis import ConnectionError

from service.application.ageing import archiving
from service.application.ageing.retention import erase_absent_guests
from service.application.classes import deletion
from service.application.classes.deletion import finish_deleting_classes
from service.application.people import removal
from service.projections import read_side
from tests.classes.school import School, join, won_game

DAY = 86_400


def is_gone(rami, school, *names):
    stored = repr(rami.snapshot())
    has_a_record = rami.store.classes.load(school.id) or rami.store.classes.deletions_under_way()
    return not has_a_record and not any(name in stored for name in names)


@pytest.mark.parametrize("kind", [School.of_a_guest, School.of_a_portal])
def test_deleting_a_class_leaves_no_pupil_game_or_tournament(rami, kind):
    school, other = kind(rami, ["Amandine", "Baptiste"]), School.of_a_guest(rami)
    pupil, owner = school.sign_in("Amandine"), school.portal or school.teacher
    games = [won_game(pupil), pupil.create(), pupil.create(bots=["easy"])]
    spared = won_game(other.sign_in("Léa"))
    tournament = owner.post("/v1/tournaments", {"level": 1, "class_id": school.id}).ok

    assert owner.request("DELETE", school.path).status == 204

    assert is_gone(rami, school, "Amandine", "Baptiste", school.group)
    assert [rami.services.tables.find(game["id"]) for game in games] == [None] * 3
    assert rami.services.tournaments.find(tournament["id"]) is None
    assert school.tablet.get(school.path).status == pupil.get("/v1/players/me").status == 401
    assert school.teacher.get("/v1/classes").ok["items"] == []
    assert owner.request("DELETE", school.path).status == 404
    assert other.teacher.game(spared)


def test_a_worker_deletes_the_games_that_the_request_left(rami, school, monkeypatch):
    monkeypatch.setattr(archiving, "BATCH", 1)
    games = [won_game(school.sign_in("Léa"))["id"] for _ in range(5)]
    assert school.teacher.request("DELETE", school.path).status == 204
    assert sum(bool(rami.services.tables.find(id)) for id in games) == 2
    assert [school.teacher.get(f"/v1/games/{id}").status for id in games] == [404] * 5
    list(finish_deleting_classes(rami.services))
    assert not any(map(rami.services.tables.find, games))
    assert is_gone(rami, school)


def test_a_worker_finishes_a_deletion_that_an_outage_cut_short(rami, monkeypatch):
    def fail(*_):
        raise ConnectionError

    school = School.of_a_guest(rami, ["Amandine", "Baptiste"])
    with monkeypatch.context() as outage:
        outage.setattr(rami.store.players, "erase", fail)
        assert school.teacher.request("DELETE", school.path).status == 503
    assert school.tablet.get(school.path).status == 401
    list(finish_deleting_classes(rami.services))
    assert is_gone(rami, school, "Amandine", "Baptiste")


def test_a_portal_keeps_its_teacher_and_uses_the_groups_name_again(rami, portals_school):
    old, portal = portals_school, portals_school.portal
    assert portal.request("PATCH", f"/v1/players/{old.teacher.id}", {"group": "cp-a"}).ok
    assert portal.request("DELETE", old.path).status == 204
    assert old.teacher.get("/v1/players/me").ok["group"] is None
    new = School.of_a_portal(rami, ["Zoé"], portal)
    assert new.id != old.id
    assert [pupil["name"] for pupil in new.read()["pupils"]] == ["Zoé"]


def test_a_guests_class_goes_with_its_last_teacher(rami):
    school, colleague = School.of_a_guest(rami, ["Amandine"]), rami.guest()
    assert join(colleague, school.code("teacher")).ok
    assert school.teacher.request("DELETE", "/v1/players/me").status == 204
    assert colleague.get(school.path).ok["teacher_ids"] == [colleague.id]
    assert colleague.request("DELETE", "/v1/players/me").status == 204
    assert is_gone(rami, school, "Amandine")


def test_a_teacher_who_is_erased_as_she_joins_is_not_left_in_the_class(rami, school, monkeypatch):
    colleague, code, players = rami.guest(), school.code("teacher"), rami.store.players
    monkeypatch.setattr(
        players, "note_class", lambda id, _: removal.erase(rami.services, players.get(id))
    )
    join(colleague, code)
    assert school.read()["teacher_ids"] == [school.teacher.id]


def test_a_portals_class_outlasts_its_last_teacher(portals_school):
    school = portals_school
    assert school.portal.request("DELETE", f"/v1/players/{school.teacher.id}").status == 204
    left = school.portal.get(school.path).ok
    assert (left["teacher_ids"], len(left["pupils"])) == ([], 2)


@pytest.mark.parametrize("visitor", ["teacher", "tablet", "pupil"])
def test_a_class_is_kept_while_any_member_comes_and_then_goes_whole(rami, visitor):
    def days_pass(days):
        rami.clock.advance(days * DAY)
        list(erase_absent_guests(rami.services))
        list(finish_deleting_classes(rami.services))

    rami = rami.another(RAMI_GUEST_RETENTION_DAYS="1")
    school = School.of_a_guest(rami, ["Amandine", "Baptiste"])
    callers = vars(school) | {"pupil": school.sign_in("Amandine")}
    days_pass(0.4)
    assert callers[visitor].get("/v1/players/me" if visitor == "pupil" else school.path).ok
    days_pass(0.9)
    members = [school.teacher.id, *rami.store.classes.get(school.id).pictures]
    assert len(rami.store.players.get_many(members)) == 3
    days_pass(0.2)
    assert is_gone(rami, school, "Amandine", "Baptiste", "Mme Petit")


def test_next_years_pupils_are_not_erased_with_a_class_that_is_still_being_deleted(
    rami, portals_school, monkeypatch
):
    old, portal = portals_school, portals_school.portal
    monkeypatch.setattr(archiving, "BATCH", 1)
    old_games = [won_game(old.sign_in("Léa"))["id"] for _ in range(5)]
    moved = portal.player("Noé", group="grande-section")
    assert portal.request("DELETE", old.path).status == 204
    assert rami.store.classes.deletions_under_way()

    made = portal.player("Zoé", group=old.group)
    assert portal.request("PATCH", f"/v1/players/{moved.id}", {"group": old.group}).ok
    game = won_game(made)
    list(finish_deleting_classes(rami.services))

    assert not any(map(rami.services.tables.find, old_games))
    assert [each.get("/v1/players/me").status for each in (made, moved)] == [200, 200]
    assert made.game(game)
    new = School.of_a_portal(rami, [], portal)
    assert {pupil["name"] for pupil in new.read()["pupils"]} == {"Noé", "Zoé"}


def test_nobody_joins_the_group_of_a_class_whose_deletion_an_outage_has_held_up(
    rami, portals_school, monkeypatch
):
    def fail(*_):
        raise ConnectionError

    portal, newcomer = portals_school.portal, {"name": "Zoé", "group": portals_school.group}
    with monkeypatch.context() as outage:
        outage.setattr(deletion, "finish", fail)
        assert portal.request("DELETE", portals_school.path).status == 503
    assert portal.post("/v1/players", newcomer).error == (503, "unavailable")
    list(finish_deleting_classes(rami.services))
    assert portal.post("/v1/players", newcomer).ok


def test_a_worker_on_another_host_deletes_a_classs_games_with_no_archive(
    rami, school, monkeypatch, tmp_path
):
    """No API process keeps up the read models in its data folder."""
    monkeypatch.setattr(archiving, "BATCH", 1)
    games = [won_game(school.sign_in("Léa"))["id"] for _ in range(8)]
    assert school.teacher.request("DELETE", school.path).status == 204
    monkeypatch.setattr(read_side, "_FAR_BEHIND", 10)
    worker = rami.another(RAMI_DATA_DIR=str(tmp_path / "worker")).services
    for _ in range(2):
        list(finish_deleting_classes(worker))
    assert not any(map(rami.services.tables.find, games))
    assert is_gone(rami, school)


def test_deleting_a_class_spares_a_tournament_between_classes_and_the_others_games(
    rami, portals_school
):
    school, portal = portals_school, portals_school.portal
    own, others = school.id_of("Léa"), [portal.player(group="cp-b").id for _ in range(3)]
    made = portal.post("/v1/tournaments", {"level": 1, "player_ids": [own, *others]}).ok
    pairings = portal.post(f"/v1/tournaments/{made['id']}/start").ok["pairings"]
    [path] = [f"/v1/games/{p['game_id']}" for p in pairings if own not in p["player_ids"]]
    before = school.teacher.get(path).status

    assert portal.request("DELETE", school.path).status == 204

    assert (before, portal.get(path).status) == (404, 200)
    assert portal.get(f"/v1/tournaments/{made['id']}").ok["result"] is None
