"""What a teacher does to a pupil while their class's tournament is on."""

import pytest

from tests.classes.school import School

NAMES = ("Léa", "Tom", "Zoé", "Noé")


class Cup:
    def __init__(self, rami):
        self.school = school = School.of_a_guest(rami, NAMES)
        self.teacher = school.teacher
        self.other_class = School.of_a_guest(rami, (), self.teacher)
        made = self.teacher.post("/v1/tournaments", {"level": 1, "class_id": school.id}).ok
        self.path, self.code = f"/v1/tournaments/{made['id']}", made["invite_code"]
        self.pupils = [school.sign_in(name) for name in NAMES]
        for pupil in self.pupils:
            assert pupil.post(f"{self.path}/join").ok

    def change(self, pupil, **changes):
        assert self.teacher.request("PATCH", f"/v1/players/{pupil.id}", changes).ok

    def row(self, pupil):
        rows = self.teacher.get(self.path).ok["standings"]
        return next((row for row in rows if row["player_id"] == pupil.id), None)


@pytest.mark.parametrize("moment", ["before the start", "in a round", "after leaving"])
def test_a_pupil_who_is_moved_is_out_of_the_tournament_until_they_are_moved_back(rami, moment):
    cup = Cup(rami)
    pupil = cup.pupils[0]
    if moment != "before the start":
        assert cup.teacher.post(f"{cup.path}/start").ok
    if moment == "after leaving":
        assert pupil.post(f"{cup.path}/leave").ok

    cup.change(pupil, class_id=cup.other_class.id)
    pupil = cup.other_class.sign_in("Léa")

    assert cup.row(pupil) is None if moment == "before the start" else cup.row(pupil)["left"]
    assert pupil.get("/v1/tournaments").ok["items"] == []
    assert pupil.get(cup.path).status == pupil.post(f"{cup.path}/join").status == 404
    assert pupil.post("/v1/tournaments/join", {"code": cup.code}).status == 404

    cup.change(pupil, class_id=cup.school.id)
    assert cup.school.sign_in("Léa").post(f"{cup.path}/join").ok
    assert not cup.row(pupil)["left"]


def test_a_name_that_the_teacher_puts_right_is_put_right_in_the_standings(rami):
    cup = Cup(rami)
    assert cup.teacher.post(f"{cup.path}/start").ok

    cup.change(cup.pupils[0], name="Léna")

    assert cup.row(cup.pupils[0])["name"] == "Léna"
