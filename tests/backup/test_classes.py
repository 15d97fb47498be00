import pytest

from tests.backup.world import back_up
from tests.classes.school import School, join, won_game


@pytest.mark.parametrize("kind", [School.of_a_guest, School.of_a_portal])
def test_a_class_comes_back_with_its_tablets_and_without_its_codes(rami, restored, tmp_path, kind):
    school = kind(rami)
    lea, code = school.sign_in("Léa"), school.code("teacher")
    won_game(lea)
    rami.clock.advance(60)
    paths = ["/v1/classes", f"{school.path}/progress", f"/v1/games?group={school.group}"]
    before = [school.teacher.get(path).ok for path in paths]

    new = restored(back_up(rami, tmp_path / "backup")).client

    assert [school.teacher.via(new).get(path).ok for path in paths] == before
    assert school.tablet.via(new).post(f"{school.path}/pupils/{lea.id}/tokens").ok
    assert lea.via(new).get("/v1/players/me").ok["name"] == "Léa"
    assert join(school.teacher.via(new), code).status == 404
