from tests.classes.school import School, won_game


def test_a_groups_players_are_the_pupils_as_they_come_and_go(portals_school):
    school, portal = portals_school, portals_school.portal
    first, second = school.read()["pupils"]
    zoe = portal.player("Zoé", group="cp-a")
    assert portal.request("PATCH", f"/v1/players/{first['id']}", {"group": ""}).ok
    kept, new = school.tablet.get(school.path).ok["pupils"]
    assert (kept, new["id"]) == (second, zoe.id)
    assert new["picture"] != kept["picture"]


def test_a_group_has_one_class_and_a_retry_finds_it(rami):
    portal, body = rami.portal(), {"name": "CP", "group": "cp"}
    made = portal.post("/v1/classes", body, key="k").ok
    assert portal.post("/v1/classes", body, key="k").ok == made
    assert made["id"] in portal.post("/v1/classes", body).json["errors"]["group"][0]


def test_a_class_is_refused_without_its_group_or_with_a_teacher_from_elsewhere(rami):
    portal, stranger = rami.portal(), rami.guest()
    for caller, body, field in [
        (portal, {}, "group"),
        (portal, {"group": "cp", "teacher_ids": [stranger.id]}, "teacher_ids"),
        (stranger, {"group": "cp"}, "group"),
    ]:
        assert list(caller.post("/v1/classes", {"name": "CP", **body}).json["errors"]) == [field]
    assert portal.player().post("/v1/classes", {"name": "CP"}).error == (403, "forbidden")


def test_no_sixty_first_player_gets_into_a_class_but_the_sixty_still_sign_in(rami):
    portal = School.of_a_portal(rami, map(str, range(60))).portal
    outsider = portal.player(group="big")
    before = rami.snapshot()
    refused = [
        portal.post("/v1/players", {"name": "Max", "group": "cp-a"}),
        portal.request("PATCH", f"/v1/players/{outsider.id}", {"group": "cp-a"}),
    ]
    assert {answer.error for answer in refused} == {(409, "class_full")}
    assert rami.snapshot() == before
    assert portal.player("7", group="cp-a", external_id="cp-a 7")
    for _ in range(60):
        portal.player(group="big")
    assert portal.post("/v1/classes", {"name": "B", "group": "big"}).error == (409, "class_full")


def test_the_portal_replaces_a_teacher(portals_school):
    school, new = portals_school, portals_school.portal.player()
    assert school.change(teacher_ids=[]).error == (403, "forbidden")
    assert school.change(school.portal, teacher_ids=[new.id]).ok["teacher_ids"] == [new.id]
    assert (school.teacher.get(school.path).status, new.get(school.path).status) == (404, 200)


def test_staff_list_every_class_and_player_until_the_portal_says_otherwise(rami, portals_school):
    portal, head = portals_school.portal, portals_school.portal.player()
    other = School.of_a_portal(rami, ["Zoé"], portal, "ce1")
    assert head.request("PATCH", "/v1/players/me", {"staff": True}).error == (403, "forbidden")
    assert portal.request("PATCH", f"/v1/players/{head.id}", {"staff": True}).ok["staff"]
    first = head.get("/v1/classes?limit=1").ok
    second = head.get(f"/v1/classes?limit=1&cursor={first['next_cursor']}").ok
    assert {page["items"][0]["id"] for page in (first, second)} == {portals_school.id, other.id}
    assert second["next_cursor"] is None
    assert len(head.get("/v1/players").ok["items"]) == 6
    assert portal.request("PATCH", f"/v1/players/{head.id}", {"staff": False}).ok
    assert head.get("/v1/classes").ok["items"] == []


def test_the_portal_learns_what_its_teachers_read(portals_school):
    school, lea = portals_school, portals_school.sign_in("Léa")
    assert school.teacher.get(f"/v1/games/{won_game(lea)['id']}/review?as_seat=0").ok
    assert school.teacher.get(f"/v1/players/{lea.id}/data").status == 200
    actions = school.portal.get(f"/v1/actions?player_id={lea.id}").ok["items"]
    hers = {each["action"] for each in actions if each["actor_id"] == school.teacher.id}
    assert hers == {"hand_read", "data_exported"}
