"""Entrants' names, what the organiser does to one entrant, and a class's own tournament."""

from service.store import keys
from tests.classes.school import School
from tests.tournaments.classroom import Classroom, get_ready


def names(room):
    return [row["name"] for row in room.tournament["standings"]]


def change(room, child, by=None, **body):
    return (by or room.organiser).request("PATCH", f"{room.path}/players/{child.id}", body)


def remove(room, child, by=None):
    return (by or room.organiser).request("DELETE", f"{room.path}/players/{child.id}")


def test_a_name_is_fixed_when_the_next_child_takes_the_tablet(rami):
    first, second = Classroom(rami, 0), Classroom(rami, 0)
    tablet = first.admit("Léa")
    assert tablet.request("PATCH", "/v1/players/me", {"name": "Tom"}).ok
    assert second.join(tablet).ok
    assert first.join(tablet).ok
    assert (names(first), names(second)) == (["Léa"], ["Tom"])


def test_namesakes_are_told_apart_however_they_come_by_the_name(rami):
    room = Classroom(rami, 0)
    *_, tom = map(room.admit, ["Léa", "LEA", "Léa", "Tom"])
    assert change(room, tom, name=" léa ").ok
    assert names(room) == ["Léa", "LEA 2", "Léa 3", "léa 4"]

    portal = rami.portal()
    twins = {"level": 1, "player_ids": [portal.player("Noé").id for _ in range(2)]}
    made = portal.post("/v1/tournaments", twins).ok
    assert [row["name"] for row in made["standings"]] == ["Noé", "Noé 2"]


def test_a_rude_name_is_replaced_for_good_and_at_the_tables_too(rami):
    room, elsewhere = Classroom(rami, 1, round_count=1), rami.another()
    child = room.admit("Prout")
    assert "Prout" in room.organiser.via(elsewhere.client).get(room.path).text

    assert change(room, child, name="Hugo").ok

    assert "Prout" not in room.organiser.via(elsewhere.client).get(room.path).text
    assert room.do("leave", child).ok
    assert room.join(child).ok
    [(game, *_)] = room.start().tables()
    assert {seat["name"] for seat in child.game(game)["seats"]} == {"Child 0", "Hugo"}
    room.finish_round()
    assert "Hugo B." in change(room, child, name="Hugo B.").text
    assert change(room, child, resting=True).error == (409, "tournament_over")


def test_a_name_is_only_in_the_players_record_and_goes_with_it(rami):
    room = Classroom(rami, 1)
    child = room.admit("Quillon")
    assert change(room, child, name="Zephyrine").ok
    public = child.create(options={"visibility": "public"})
    assert "Zephyrine" not in rami.guest().get(f"/v1/games/{public['id']}").text
    room.start().finish_round()

    def holders():
        return [key for key, value in rami.snapshot().items() if "Zephyrine" in str(value)]

    assert holders() in ([keys.player(child.id)], [keys.player(child.id).encode()])
    assert child.request("DELETE", "/v1/players/me").status == 204
    assert (holders(), set(names(room))) == ([], {"Child 0", None})


def test_a_resting_child_is_not_paired_until_that_is_cleared(rami):
    room = Classroom(rami, 3, round_count=2)
    away = room.children[0]
    assert change(room, away, resting=True).ok["standings"][0]["resting"]
    assert not any(away in table for table in room.start().tables())
    assert change(room, away, resting=False).ok
    room.finish_round()
    assert any(away in table for table in room.tables())


def test_a_removed_child_loses_their_game_ranks_last_and_cannot_come_back(rami):
    room = Classroom(rami, 5, round_count=3)
    early = room.children.pop()
    assert remove(room, early).status == remove(room, early).status == 204
    room.start().finish_round()
    game, leader, opponent = room.tables()[0]
    get_ready(game, leader, opponent)

    assert remove(room, leader).status == 204

    last = room.tournament["standings"][-1]
    assert (last["player_id"], last["points"], last["tie_break"]) == (leader.id, 1, "removed")
    assert room.points[opponent.id] == 2
    for child in (early, leader):
        assert (room.join(child).status, child.get(room.path).status) == (403, 404)


def test_leaving_before_a_ban_does_not_keep_first_place(rami):
    portal = rami.portal()
    room = Classroom(rami, 4, portal, round_count=3).start()
    room.finish_round()
    room.finish_round()
    first = room.tournament["standings"][0]["player_id"]
    assert room.do("leave", next(child for child in room.children if child.id == first)).ok
    assert portal.request("PATCH", f"/v1/players/{first}", {"banned": True}).ok
    assert room.do("finish").ok["standings"][-1]["player_id"] == first


def test_only_the_organiser_changes_an_entrant_and_only_an_entrant(rami):
    room, stranger = Classroom(rami, 1), rami.guest("Stranger")
    [child] = room.children
    assert change(room, child, child, name="X").status == remove(room, child, child).status == 403
    assert change(room, child, stranger, name="X").status == 404
    assert change(room, stranger, name="X").status == remove(room, stranger).status == 404
    assert change(room, child, name=" ").status == 422
    assert names(room) == ["Child 0"]


def test_a_classs_pupils_find_and_join_it_its_teachers_run_it_and_staff_read_it(rami):
    portal = rami.portal()
    teacher, colleague, head, other = (portal.player() for _ in range(4))
    assert portal.request("PATCH", f"/v1/players/{head.id}", {"staff": True}).ok
    pupils = [portal.player(group="CE1") for _ in range(2)]
    school_class = {"name": "CE1", "group": "CE1", "teacher_ids": [teacher.id, colleague.id]}
    new = {"level": 1, "class_id": portal.post("/v1/classes", school_class).ok["id"]}
    refused = [each.post("/v1/tournaments", new).status for each in (other, pupils[0], head)]
    assert refused == [404, 404, 403]

    made = teacher.post("/v1/tournaments", new).ok

    path = f"/v1/tournaments/{made['id']}"
    for each in (pupils[0], colleague):
        assert each.get("/v1/tournaments").ok["items"] == [made]
    joins = [each.post(f"{path}/join").status for each in (*pupils, colleague, head, other)]
    assert joins == [200, 200, 403, 403, 404]
    assert (head.get(path).status, head.post(f"{path}/start").status) == (200, 403)
    assert colleague.post(f"{path}/start").ok["class_id"] == new["class_id"]


def test_a_teacher_who_is_taken_off_a_class_no_longer_sees_the_games_of_its_tournament(rami):
    school = School.of_a_portal(rami)
    made = school.teacher.post("/v1/tournaments", {"level": 1, "class_id": school.id}).ok
    path = f"/v1/tournaments/{made['id']}"
    for name in ("Léa", "Tom"):
        assert school.sign_in(name).post(f"{path}/join").ok
    [pairing] = school.teacher.post(f"{path}/start").ok["pairings"]
    paths = [path, f"/v1/games/{pairing['game_id']}"]
    assert [school.teacher.get(each).status for each in paths] == [200, 200]

    assert school.change(by=school.portal, teacher_ids=[]).ok

    assert [school.teacher.get(each).status for each in paths] == [404, 404]
