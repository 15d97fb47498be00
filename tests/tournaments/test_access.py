"""Who may see and run a tournament, and what a ban, an erasure and the limits do."""

import pytest

from tests.tournaments.classroom import Classroom, get_ready

ACTIONS = {
    "start": {},
    "next-round": {"round": 1},
    "finish": {},
    "cancel": {},
    "join": {},
    "leave": {},
    "stream-tickets": {},
}
NEW = {"level": 1}


def test_outsiders_cannot_tell_that_it_exists(rami):
    portal, rival = rami.portal(), rami.portal("Rival")
    room = Classroom(rami, 2, portal, round_count=2).start()
    strangers = [
        rival.player(group="CE1"),
        rami.guest(),
        portal.player(group="CM2"),
        portal.player(),
    ]
    classmate, before = portal.player(group="CE1"), room.tournament

    for outsider in (rival, classmate, *strangers):
        answers = [room.do(action, outsider, **body) for action, body in ACTIONS.items()]
        answers += [outsider.get(room.path), outsider.get(f"{room.path}/stream")]
        assert {answer.error for answer in answers} == {(404, "not_found")}
        assert outsider.get("/v1/tournaments").ok["items"] == []
    assert {room.join(stranger).error for stranger in strangers} == {(404, "not_found")}

    assert room.tournament == before
    assert room.join(classmate).ok


def test_only_the_organiser_runs_it_and_the_organiser_does_not_play(rami):
    room = Classroom(rami, 2)
    for action in ("start", "next-round", "finish", "cancel"):
        assert room.do(action, room.children[0], **ACTIONS[action]).error == (403, "forbidden")
    assert room.join(room.organiser).error == room.do("leave").error == (403, "forbidden")
    for portals_own in ({"player_ids": [room.children[0].id]}, {"reference": "cup"}):
        assert room.organiser.post("/v1/tournaments", NEW | portals_own).status == 403


def test_a_code_may_be_typed_carelessly_and_joining_twice_counts_once(rami):
    room, child = Classroom(rami, 0), rami.guest()
    room.code = f" {room.code[:3]}-{room.code[3:]}".lower()
    assert room.join(child).ok == room.join(child).ok
    assert list(room.points) == [child.id]


def test_a_portals_players_organise_only_if_it_allows_and_it_can_step_in(rami):
    portal = rami.portal()
    teacher = portal.player(group="CE1")
    assert teacher.post("/v1/tournaments", NEW).error == (403, "forbidden")

    assert portal.request("PATCH", "/v1/portal", {"players_may": {"create_tournaments": True}}).ok
    made = teacher.post("/v1/tournaments", NEW).ok

    assert portal.get("/v1/tournaments").ok["items"] == [made]
    assert portal.post(f"/v1/tournaments/{made['id']}/cancel").ok["status"] == "ended"


def test_only_the_portal_sees_external_ids(rami):
    room = Classroom(rami, 2, rami.portal())
    assert [row["external_id"] for row in room.tournament["standings"]] == ["pupil-0", "pupil-1"]
    assert "pupil" not in room.children[0].get(room.path).text


@pytest.mark.parametrize("dealt", [False, True])
@pytest.mark.parametrize("removal", [("PATCH", {"banned": True}), ("DELETE", None)])
def test_a_banned_or_erased_child_loses_their_game_and_is_paired_no_more(rami, removal, dealt):
    (method, body), portal = removal, rami.portal()
    room = Classroom(rami, 4, portal).start()
    game, gone, opponent = room.tables()[0]
    get_ready(game, *((gone, opponent) if dealt else ()))

    assert portal.request(method, f"/v1/players/{gone.id}", body).status < 300

    assert (room.points[gone.id], room.points[opponent.id]) == (0, 1)
    [row] = [row for row in room.tournament["standings"] if row["left"]]
    assert row["player_id"] == gone.id
    assert (row["name"] is None) == (row["external_id"] is None) == (method == "DELETE")
    room.finish_round()
    assert room.tournament["round"] == 2
    assert not any(gone in table for table in room.tables())


def test_a_ban_that_was_cut_off_half_way_is_noticed_before_the_next_round(rami):
    room = Classroom(rami, 4, rami.portal()).start()
    assert room.do("next-round", round=1).ok
    rami.store.players.set_banned(room.children[0].id, True)
    room.work()
    assert len(room.tables()) == 2
    assert not any(room.children[0] in table for table in room.tables())


def test_without_its_organiser_a_tournament_goes_on_if_it_has_started(rami):
    waiting, playing = Classroom(rami, 2), Classroom(rami, 2, round_count=1).start()
    for room in (waiting, playing):
        assert room.organiser.request("DELETE", "/v1/players/me").status == 204
        room.organiser = room.children[0]
    playing.finish_round()
    assert waiting.tournament["result"]["reason"] == "cancelled"
    assert playing.tournament["result"]["reason"] == "completed"


def test_a_player_has_only_so_many_live_tournaments(rami):
    limited = rami.another(RAMI_LIVE_TOURNAMENTS_PER_PLAYER="1")
    first, second = Classroom(limited, 1), Classroom(limited, 0)
    child = first.children[0]

    assert first.organiser.post("/v1/tournaments", NEW).error == (429, "rate_limited")
    assert second.join(child).error == (429, "rate_limited")
    assert first.join(child).ok
    assert first.do("cancel").ok
    assert first.organiser.post("/v1/tournaments", NEW).ok
    assert second.join(child).ok


def test_cancelling_does_not_get_round_the_hourly_limit_which_spares_portals(rami):
    limits = {"RAMI_TOURNAMENTS_PER_HOUR": "2", "RAMI_LIVE_TOURNAMENTS_PER_PLAYER": "1"}
    limited, unlimited = rami.another(**limits), rami.another(**limits, RAMI_RATE_LIMITS="off")

    def three_tries(caller):
        for _ in range(3):
            if (made := caller.post("/v1/tournaments", NEW)).status == 201:
                assert caller.post(f"/v1/tournaments/{made.ok['id']}/cancel").ok
            yield made.status

    assert [*three_tries(limited.guest())] == [201, 201, 429]
    assert [*three_tries(limited.portal())] == [*three_tries(unlimited.guest())] == [201] * 3


def test_guessing_codes_counts_as_wrong_invite_codes(rami):
    room = Classroom(rami.another(RAMI_INVITE_MISSES_PER_HOUR="2"), 3)
    room.code = "AAAAAA"
    assert [room.join(room.children[0]).status for _ in range(3)] == [404, 404, 429]


def test_a_portal_finds_one_childs_tournaments(rami):
    portal, rival = rami.portal(), rami.portal("Rival")
    room = Classroom(rami, 2, portal)
    assert portal.post("/v1/tournaments", NEW).ok
    of_the_child = f"/v1/tournaments?player_id={room.children[0].id}"

    assert portal.get(of_the_child).ok["items"] == [room.tournament]
    assert rival.get(of_the_child).ok == {"items": [], "next_cursor": None}
    assert room.children[1].get(of_the_child).error == (403, "forbidden")
