from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.classes.school import School, join, won_game


def test_a_teachers_code_works_once_and_its_retry_succeeds(rami, school):
    code, colleague = school.code("teacher"), rami.guest()
    assert join(rami.client, code).status == 401
    assert join(school.teacher, code).ok  # She tries her own link, which must not use it up.
    assert join(colleague, code).ok == join(colleague, code).ok
    assert join(rami.guest(), code).status == 404
    assert colleague.get(school.path).ok["teacher_ids"] == [school.teacher.id, colleague.id]


def test_of_those_who_race_for_a_code_one_becomes_a_teacher(rami, school):
    code, rivals = school.code("teacher"), [rami.guest() for _ in range(6)]
    with ThreadPoolExecutor(6) as pool:
        statuses = [*pool.map(lambda rival: join(rival, code).status, rivals)]
    assert sorted(statuses) == [200, *[404] * 5]
    assert sum(len(rival.get("/v1/classes").ok["items"]) for rival in rivals) == 1


def test_a_teachers_code_ends_after_a_week(rami, school):
    code = school.code("teacher")
    rami.clock.advance(7 * 86_400)
    assert join(rami.guest(), code).status == 404


@pytest.mark.parametrize("kind", [School.of_a_guest, School.of_a_portal])
def test_a_teachers_code_is_no_use_to_a_pupil_or_to_another_portals_player(rami, kind):
    school = kind(rami)
    code = school.code("teacher")
    assert join(school.sign_in("Léa"), code).error == (403, "forbidden")
    assert join(rami.portal("Other").player(), code).status == 404
    assert school.read()["teacher_ids"] == [school.teacher.id]


def test_a_colleague_who_is_taken_off_keeps_no_way_in(rami, school):
    colleague, lea = rami.guest(), school.id_of("Léa")
    assert join(colleague, school.code("teacher")).ok
    kept = colleague.post(f"{school.path}/codes", {"role": "teacher"}).ok["code"]
    assert school.change(teacher_ids=[school.teacher.id]).ok
    assert colleague.get(school.path).status == colleague.get(f"/v1/players/{lea}").status == 404
    assert join(colleague, kept).status == 404


def test_a_guest_can_neither_name_a_teacher_nor_leave_the_class_with_none(rami, school):
    for teacher_ids in ([school.teacher.id, rami.guest().id], []):
        assert list(school.change(teacher_ids=teacher_ids).json["errors"]) == ["teacher_ids"]


def test_a_teacher_finds_her_class_again_from_her_recovery_secret(rami):
    school = School.of_a_guest(rami, teacher=rami.guest(recovery_secret="s" * 32))
    token = rami.client.post("/v1/tokens", {"recovery_secret": "s" * 32}).ok["token"]
    assert rami.client.with_token(token).get("/v1/classes").ok["items"] == [school.read()]


def test_a_teacher_sees_a_pupils_hand_only_once_the_game_has_ended(school):
    lea, teacher = school.sign_in("Léa"), school.teacher
    game = lea.create(bots=["easy"])
    path = f"/v1/games/{game['id']}"
    assert teacher.game(game)["you"] is None
    assert teacher.events(game)[-1]["data"]["hands"] != lea.events(game)[-1]["data"]["hands"]
    for part in ("?", "/events?", "/review?"):
        assert teacher.get(f"{path}{part}as_seat=0").error == (403, "forbidden")
    assert lea.move(game, "resign").ok
    assert teacher.game(game, f"?as_seat=0&at={game['version']}")["you"] == game["you"]
    assert teacher.get(f"{path}/review?as_seat=0").ok == lea.get(f"{path}/review").ok


def test_at_a_mixed_table_a_teacher_reads_only_her_own_pupils_seat(portals_school):
    school, portal = portals_school, portals_school.portal
    outsider = portal.player("Zoé", group="cp-b")
    game = portal.create(player_ids=[outsider.id, school.id_of("Léa")])
    assert outsider.move(game, "resign").ok
    review = f"/v1/games/{game['id']}/review?as_seat="
    assert [school.teacher.get(f"{review}{seat}").status for seat in (0, 1, 3)] == [403, 200, 403]


def test_a_teacher_lists_the_games_of_her_class_and_of_a_pupil(school):
    games = [won_game(school.sign_in(name))["id"] for name in ("Léa", "Tom")]

    def listed(query):
        return {game["id"] for game in school.teacher.get(f"/v1/games?{query}").ok["items"]}

    assert listed(f"group={school.group}") == set(games)
    assert listed(f"player_id={school.id_of('Léa')}") == {games[0]}


def test_a_moved_pupils_new_teacher_reads_them_and_the_old_one_does_not(rami, portals_school):
    old, portal, lea = portals_school, portals_school.portal, portals_school.sign_in("Léa")
    new, game = School.of_a_portal(rami, [], portal, "ce1"), won_game(lea)
    assert portal.request("PATCH", f"/v1/players/{lea.id}", {"group": "ce1"}).ok
    for path in (f"/v1/players/{lea.id}/data", f"/v1/games/{game['id']}/review?as_seat=0"):
        assert new.teacher.get(path).status == 200
        assert old.teacher.get(path).status in (403, 404)


def test_teachers_and_staff_cannot_sit_at_a_table_that_they_only_oversee(portals_school):
    game = portals_school.portal.create(player_ids=[portals_school.id_of("Léa")])
    assert portals_school.teacher.move(game, "join").error == (403, "forbidden")
