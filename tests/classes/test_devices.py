import pytest

from tests.classes.school import School, join
from tests.clients import Client


def test_one_code_pairs_many_tablets_however_it_is_typed_for_fifteen_minutes(rami, school):
    code = school.code()
    for typed in (code, f" {code[:4].lower()} - {code[4:]}\n"):
        assert join(rami.client, typed).ok["class_id"] == school.id
    assert school.read()["devices"] == 3
    rami.clock.advance(900)
    assert join(rami.client, code).error == (404, "not_found")


def test_a_tablet_that_still_has_an_old_token_can_be_paired(rami, school):
    assert join(rami.client.with_token("rami_token_gone"), school.code()).ok["token"]


def test_a_tablet_stays_paired_and_a_pupils_token_lasts_twelve_hours(rami, school):
    lea = school.sign_in("Léa")
    rami.clock.advance(12 * 3600 - 1)
    assert lea.get("/v1/players/me").ok
    rami.clock.advance(1)
    assert lea.get("/v1/players/me").status == 401
    rami.clock.advance(300 * 86_400)
    assert school.tablet.via(rami.another().client).get(school.path).ok


@pytest.mark.parametrize("kind", [School.of_a_guest, School.of_a_portal])
def test_cutting_off_ends_the_tablets_their_codes_and_the_tokens_that_they_got(rami, kind):
    school = kind(rami)
    lea, code = school.sign_in("Léa"), school.code()
    assert school.teacher.request("DELETE", f"{school.path}/devices").status == 204
    assert school.tablet.get(school.path).status == lea.get("/v1/players/me").status == 401
    assert join(rami.client, code).status == 404
    assert school.sign_in("Léa", school.pair()).get("/v1/players/me").ok
    assert lea.get("/v1/players/me").status == 401


def test_cutting_off_spares_the_tokens_that_a_portal_gave(portals_school):
    school = portals_school
    at_home = school.portal.player("Léa", external_id="cp-a Léa")
    assert school.teacher.request("DELETE", f"{school.path}/devices").status == 204
    assert at_home.get("/v1/players/me").ok["group"] == "cp-a"


def test_cutting_off_ends_a_pupils_open_stream(live):
    anyone = Client.over_http(live.url)
    teacher = anyone.player()
    school = School(anyone, teacher, teacher.post("/v1/classes", {"name": "CP"}).ok)
    assert school.add("Léa").ok
    lea = school.sign_in("Léa")
    game = lea.create()
    with lea.stream(game) as stream:
        assert stream.events_up_to(game["version"])
        assert teacher.request("DELETE", f"{school.path}/devices").status == 204
        assert stream.events_up_to(game["version"] + 1) == []


def test_a_tablet_cannot_sign_in_as_a_teacher_or_as_staff_who_are_in_its_group(portals_school):
    school, portal = portals_school, portals_school.portal
    tom = school.sign_in("Tom")
    assert portal.request("PATCH", f"/v1/players/{school.teacher.id}", {"group": "cp-a"}).ok
    assert portal.request("PATCH", f"/v1/players/{tom.id}", {"staff": True}).ok
    assert [pupil["name"] for pupil in school.read()["pupils"]] == ["Léa"]
    for adult in (school.teacher, tom):
        assert school.tablet.post(f"{school.path}/pupils/{adult.id}/tokens").status == 404
    assert tom.get("/v1/classes").status == 401


def test_a_tablet_gets_no_token_for_anybody_outside_its_class(rami, school):
    outsiders = [School.of_a_guest(rami).id_of("Léa"), rami.guest().id, school.teacher.id]
    for id in (*outsiders, "me", "%00{}"):
        assert school.tablet.post(f"{school.path}/pupils/{id}/tokens").error == (404, "not_found")


def test_a_banned_pupil_cannot_sign_in(portals_school):
    school, lea = portals_school, portals_school.id_of("Léa")
    assert school.portal.request("PATCH", f"/v1/players/{lea}", {"banned": True}).ok
    assert school.tablet.post(f"{school.path}/pupils/{lea}/tokens").error == (403, "forbidden")


def test_a_revoked_portals_tablets_and_codes_stop_working(rami, portals_school):
    code = portals_school.code()
    rami.store.portals.revoke(rami.store.portals.get(portals_school.portal.id))
    assert portals_school.tablet.get(portals_school.path).status == 401
    assert join(rami.client, code).status == 404


def test_tablets_paired_with_a_stolen_key_do_not_come_back_when_the_portal_reopens(live):
    portal = live.portal("Reopened")
    school = School(
        Client.over_http(live.url),
        portal,
        portal.post("/v1/classes", {"name": "CP", "group": "cp"}).ok,
    )
    for command in ("revoke", "rotate"):
        live.rami("portal", command, "Reopened")
    assert school.tablet.get(school.path).status == 401


def test_a_whole_school_pairs_its_tablets_from_one_address(rami, school):
    code = school.code()
    for _ in range(50):
        assert join(rami.client, "CCCCCCCC").status == 404
        assert {join(rami.client, code).status for _ in range(2)} == {200}


def test_guessing_is_stopped_for_a_minute_and_holds_up_nobody_who_is_paired(rami, school):
    code, teachers = school.code(), school.code("teacher")
    assert {join(rami.client, "CCCCCCCC").status for _ in range(60)} == {404}
    assert join(rami.client, code).error == (429, "rate_limited")
    assert school.sign_in("Léa").create()
    assert join(rami.guest(), teachers).ok
    rami.clock.advance(60)
    assert join(rami.client, code).ok


def test_the_store_holds_no_code_and_no_token(rami, school):
    secrets = [school.code(), school.code("teacher"), school.tablet.token[-48:]]
    secrets.append(school.sign_in("Léa").token[-48:])
    stored = repr(rami.snapshot())
    assert [secret for secret in secrets if secret in stored] == []
