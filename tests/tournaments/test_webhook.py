import json

from service.api.schemas.tournaments import TournamentWebhook
from tests.portals.conftest import deliver, portal, rami, receiver  # noqa: F401
from tests.tournaments.classroom import Classroom

# ruff: noqa: F811


def told(receiver):
    return [post for post in receiver.accepted if post.type == "tournament.ended"]


def test_a_portal_is_told_once_of_its_tournaments_standings(rami, portal, receiver, deliver):
    room = Classroom(rami, 2, portal, round_count=1, reference="spring-cup").start()
    room.finish_round()
    deliver()
    rami.services.tournaments.publish(room.id, room.tournament["version"])
    deliver(after=3600)

    [post], ended = told(receiver), room.tournament
    assert post.verify(portal.made["webhook_secret"])
    assert TournamentWebhook().validate(json.loads(post.body)) == {}
    assert (post.data["tournament_id"], post.data["reference"]) == (room.id, "spring-cup")
    assert post.data["result"] == ended["result"]
    nameless = [
        {k: v for k, v in row.items() if k not in ("name", "resting")} for row in ended["standings"]
    ]
    assert post.data["standings"] == nameless


def test_a_refused_webhook_is_sent_again_under_the_same_id(rami, portal, receiver, deliver):
    assert Classroom(rami, 2, portal).do("cancel").ok
    receiver.answer = 500
    deliver()
    receiver.answer = 204
    deliver(after=2)

    assert [post.id for post in receiver.posts] == [told(receiver)[0].id] * 2
    assert rami.store.deliveries.failures(portal.id) == []


def test_a_tournament_that_a_player_made_is_not_announced(rami, portal, receiver, deliver):
    assert portal.request("PATCH", "/v1/portal", {"players_may": {"create_tournaments": True}}).ok
    teacher = portal.player()
    made = teacher.post("/v1/tournaments", {"level": 1}).ok
    assert teacher.post(f"/v1/tournaments/{made['id']}/cancel").ok
    rami.services.tournaments.publish(made["id"], 2)
    deliver()
    assert receiver.posts == []
