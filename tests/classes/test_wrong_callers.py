"""Every operation in the spec, tried on one pupil by everyone who should be refused."""

import json
import re

import pytest

from service.ids import new_id
from tests.classes.school import School, won_game
from tests.classes.wrong_callers import ABOUT_THE_CALLER, ATTEMPTS, READERS, Attempt
from tests.clients import Answer
from tests.spec.document import DEAL, OPERATIONS, parameters

REFUSED = (401, 403, 404)
NAME = "Amandine"


class World:
    """A pupil with three games and a tournament, and all who might ask about them."""

    def __init__(self, rami, of_a_portal):
        self._app, other_portal = rami.app, rami.portal(new_id())
        if of_a_portal:
            school = School.of_a_portal(rami, [NAME, "Tom"], portal := rami.portal(new_id()))
            other = School.of_a_portal(rami, ["Zoé"], portal, "ce1")
            staff, stranger = portal.player(), portal.player()
            own = {"portal": portal, "portals_teacher": school.teacher, "staff": staff}
            assert portal.request("PATCH", f"/v1/players/{staff.id}", {"staff": True}).ok
        else:
            school, other = School.of_a_guest(rami, [NAME, "Tom"]), School.of_a_guest(rami, ["Zoé"])
            own, stranger = {"guest_teacher": school.teacher}, rami.guest()
        # Another portal with the same names for its group and its players, and staff of its own.
        twin = School.of_a_portal(rami, ["Zoé"], other_portal, school.group)
        assert other_portal.request("PATCH", f"/v1/players/{twin.teacher.id}", {"staff": True}).ok
        pupil = school.sign_in(NAME)
        self.callers = own | {
            "pupil": pupil,
            "classmate": school.sign_in("Tom"),
            "tablet": school.tablet,
            "nobody": rami.client,
            "stranger": stranger,
            "guest": rami.guest(),
            "other_teacher": other.teacher,
            "other_pupil": other.sign_in("Zoé"),
            "other_tablet": other.tablet,
            "other_portal": other_portal,
            "other_portals_staff": twin.teacher,
        }
        waiting = pupil.create(options={"start": "when_ready"})
        new = {"level": 1, "class_id": school.id}
        tournament = school.teacher.post("/v1/tournaments", new).ok
        assert pupil.post("/v1/tournaments/join", {"code": tournament["invite_code"]}).ok
        self.fields = {
            "class_id": school.id,
            "group": school.group,
            "player_id": pupil.id,
            "external_id": f"{school.group} {NAME}",
            "ended_game": won_game(pupil)["id"],
            "live_game": pupil.create(bots=["easy"], deals=[DEAL], options={"coach": True})["id"],
            "waiting_game": waiting["id"],
            "code": waiting["invite_code"],
            "tournament_id": tournament["id"],
            "tournament_code": tournament["invite_code"],
            "other_class_id": other.id,
            "other_group": other.group,
        }

    def send(self, who, attempt):
        operation = OPERATIONS[attempt.operation]
        fields = self.fields | {"game_id": self.fields[attempt.game]}
        target, body = f"{operation['path']}?{attempt.query}", json.dumps(attempt.body)
        target, body = (re.sub(r"{(\w+)}", lambda m: fields[m[1]], text) for text in (target, body))
        sent = {"json": json.loads(body)} if attempt.body is not None else {}
        with self._app.test_client().open(
            target, method=operation["method"], headers=self.callers[who].auth, **sent
        ) as answer:
            is_endless = answer.mimetype == "text/event-stream"
            text = "" if is_endless else answer.get_data(as_text=True)
            return Answer(answer.status_code, answer.headers, text), f"{target} {body}"

    def leaks_in(self, answer, asked):
        """What the answer says of the pupil that the caller did not already know."""
        things = ("class_id", "player_id", "ended_game", "live_game", "waiting_game", "code")
        secrets = [NAME, self.fields["tournament_id"], *map(self.fields.get, things)]
        return [secret for secret in secrets if secret in answer.text and secret not in asked]


@pytest.fixture(params=["a guest's class", "a portal's class"])
def new_world(rami, request):
    rami = rami.another(RAMI_RATE_LIMITS="off")
    return lambda: World(rami, of_a_portal="portal" in request.param)


def test_the_walk_knows_every_operation_and_every_way_to_name_somebody():
    assert {each.operation for each in ATTEMPTS} | ABOUT_THE_CALLER.keys() == OPERATIONS.keys()
    for name in ABOUT_THE_CALLER:
        assert parameters(OPERATIONS[name], "path") == set(), name
    naming = {"player_id", "external_id", "group", "class_id", "as_seat"}
    for name, operation in OPERATIONS.items():
        queries = "&".join(each.query for each in ATTEMPTS if each.operation == name)
        assert parameters(operation, "query") & naming <= set(re.findall(r"(\w+)=", queries)), name


def test_a_wrong_caller_is_refused_learns_nothing_and_changes_nothing(rami, new_world):
    world, faults = new_world(), []
    before = rami.snapshot()
    for attempt in ATTEMPTS:
        for who in world.callers.keys() - attempt.allowed:
            answer, asked = world.send(who, attempt)
            # A filter may instead find only what is the caller's own, and a body may be invalid.
            is_filtered = answer.status == 200 and "{" in attempt.query
            is_invalid = answer.status == 422 and "{" in json.dumps(attempt.body)[1:]
            is_refused = answer.status in REFUSED or is_filtered or is_invalid
            if who not in attempt.humoured and (not is_refused or world.leaks_in(answer, asked)):
                faults.append((who, attempt, answer.status))
    assert not faults, "\n".join(map(str, faults))
    assert rami.snapshot() == before


def test_what_a_caller_asks_about_themselves_says_nothing_of_the_pupil(new_world):
    world, faults = new_world(), []
    for operation, body in ABOUT_THE_CALLER.items():
        for who in world.callers.keys() - READERS:
            answer, asked = world.send(who, Attempt(operation, set(), body))
            is_in_the_class = who == "classmate" and operation == "listTournaments"
            if answer.status >= 500 or (world.leaks_in(answer, asked) and not is_in_the_class):
                faults.append((who, operation, answer.status))
    assert not faults, "\n".join(map(str, faults))


def test_the_same_requests_are_let_through_for_the_right_callers(new_world):
    """Otherwise the refusals could come from a mistake in the requests."""
    world, faults = new_world(), []
    for attempt in ATTEMPTS:
        for who in sorted(world.callers.keys() & attempt.allowed):
            answer, _ = world.send(who, attempt)
            if answer.status in (*REFUSED, 422):  # An earlier request may have deleted its object.
                answer, _ = (world := new_world()).send(who, attempt)
            if answer.status in (*REFUSED, 422, 500):
                faults.append((who, attempt, answer.status, answer.text))
    assert not faults, "\n".join(map(str, faults))
