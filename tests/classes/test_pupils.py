from concurrent.futures import ThreadPoolExecutor

import regex

from service.application.classes.pictures import PICTURES
from tests.classes.school import School


def names_in(school):
    return [pupil["name"] for pupil in school.read()["pupils"]]


def test_a_child_taps_their_picture_and_plays_a_classmate_under_their_own_name(school):
    assert school.tablet.get(school.path).ok == school.read()
    lea, tom = school.sign_in("Léa"), school.sign_in("Tom")
    game = tom.accept(lea.create(options={"visibility": "public"}))
    assert [seat["name"] for seat in game["seats"]] == ["Léa", "Tom"]


def test_pupils_meet_only_each_other(rami, school):
    lea, stranger = school.sign_in("Léa"), rami.guest()
    for host, guest in ((lea, stranger), (stranger, lea)):
        code = host.create(options={"visibility": "public"})["invite_code"]
        assert guest.post(f"/v1/invites/{code}/join").error == (404, "not_found")
    tables = [each.post("/v1/quick-play", {"level": 1}).ok["id"] for each in (lea, stranger)]
    assert tables[0] != tables[1]


def test_the_pictures_are_sixty_emoji_that_need_no_variation_selector():
    assert len(set(PICTURES)) == 60
    assert all(regex.fullmatch(r"\p{Emoji_Presentation}", picture) for picture in PICTURES)


def test_sixty_pupils_each_get_their_own_picture_and_one_more_is_refused(rami, school):
    assert len({pupil["picture"] for pupil in school.add(*["Zoé"] * 58).ok["pupils"]}) == 60
    before = rami.snapshot()
    assert school.add("Max").error == (409, "class_full")
    assert rami.snapshot() == before


def test_lists_that_are_pasted_at_once_cannot_overfill_a_class(school):
    with ThreadPoolExecutor(4) as pool:
        answers = [*pool.map(lambda name: school.add(*[name] * 25), "ABCD")]
    assert sorted(answer.status for answer in answers) == [201, 201, 409, 409]
    assert len({pupil["picture"] for pupil in school.read()["pupils"]}) == 52


def test_a_retry_makes_no_second_class_and_no_second_pupil(rami, school):
    first, again = (school.teacher.post("/v1/classes", {"name": "CE1"}, key="k").ok for _ in "12")
    assert first == again
    assert len(school.teacher.get("/v1/classes").ok["items"]) == 2
    assert school.add("Zoé", key="z").ok == school.add("Zoé", key="z").ok
    assert school.add("Max", key="z").error == (422, "idempotency_key_reused")
    assert names_in(school) == ["Léa", "Tom", "Zoé"]


def test_pupils_are_kept_for_good(rami, school):
    assert rami.redis.ttl(f"rami:{{{school.id_of('Léa')}}}:player") == -1


def test_a_pupil_cannot_rename_or_erase_themselves_or_make_a_class(school):
    lea = school.sign_in("Léa")
    assert lea.get("/v1/players/me").ok["may"]["rename"] is False
    assert lea.request("PATCH", "/v1/players/me", {"name": "Caca"}).error == (403, "forbidden")
    assert lea.request("DELETE", "/v1/players/me").error == (403, "forbidden")
    assert lea.post("/v1/classes", {"name": "Mine"}).error == (403, "forbidden")


def test_a_teacher_renames_and_erases_a_pupil_and_the_others_keep_their_pictures(school):
    lea, (_, tom) = school.sign_in("Léa"), school.read()["pupils"]
    assert school.teacher.request("PATCH", f"/v1/players/{lea.id}", {"name": "Léa B."}).ok
    assert names_in(school) == ["Léa B.", "Tom"]
    assert school.teacher.request("DELETE", f"/v1/players/{lea.id}").status == 204
    assert school.read()["pupils"] == [tom]
    assert lea.get("/v1/players/me").status == 401


def test_a_moved_pupil_keeps_their_picture_if_it_is_free_and_leaves_the_old_tablets(rami, school):
    other = School.of_a_guest(rami, ["Zoé"], school.teacher)
    tom, pupils = school.sign_in("Tom"), school.read()["pupils"]
    for pupil in reversed(pupils):
        move = {"class_id": other.id}
        moved = school.teacher.request("PATCH", f"/v1/players/{pupil['id']}", move).ok
        assert moved["group"] == other.group
    assert names_in(school) == []
    assert [(p["name"], p["picture"]) for p in other.read()["pupils"]] == [
        ("Zoé", PICTURES[0]),
        ("Tom", pupils[1]["picture"]),
        ("Léa", PICTURES[2]),
    ]
    assert tom.get("/v1/players/me").status == 401
    assert school.tablet.post(f"{school.path}/pupils/{tom.id}/tokens").status == 404


def test_a_pupil_cannot_be_moved_to_a_full_class_or_to_somebody_elses(rami, school):
    full, foreign = School.of_a_guest(rami, "Z" * 60, school.teacher), School.of_a_guest(rami)
    path = f"/v1/players/{school.id_of('Léa')}"
    assert school.teacher.request("PATCH", path, {"class_id": full.id}).error == (409, "class_full")
    assert school.teacher.request("PATCH", path, {"class_id": foreign.id}).status == 422
    assert names_in(school) == ["Léa", "Tom"]


def test_the_teacher_sets_the_tables_and_what_she_leaves_out_stays(school):
    assert school.change(settings={"level": 2, "practice": "between"}).ok
    assert school.change(name="CE1", settings={"coach": False}).ok["name"] == "CE1"
    wanted = {"level": 2, "coach": False, "declare": "auto", "practice": "between"}
    assert school.tablet.get(school.path).ok["settings"] == wanted
    assert school.change(settings={"practice": "none"}).ok["settings"]["practice"] is None


def test_the_teacher_sees_who_is_there(rami, school):
    assert school.sign_in("Tom").get("/v1/players/me").ok
    assert [pupil["online"] for pupil in school.read()["pupils"]] == [False, True]
    listed = school.teacher.get(f"/v1/players?group={school.group}").ok["items"]
    assert {player["name"]: player["online"] for player in listed} == {"Léa": False, "Tom": True}
    rami.clock.advance(31)
    assert [pupil["online"] for pupil in school.read()["pupils"]] == [False, False]
