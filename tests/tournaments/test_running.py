"""A tournament from its making to its podium, as its organiser and its players see it."""

import pytest

from service.api.schemas.tournaments import Tournament
from tests.tournaments.classroom import Classroom, get_ready, play_out


def test_a_class_plays_its_rounds_to_a_podium(rami):
    room = Classroom(rami, 4, round_count=2)
    waiting = room.tournament
    assert (waiting["status"], waiting["round"], waiting["pairings"]) == ("waiting", None, [])
    assert [row["name"] for row in waiting["standings"]] == [f"Child {n}" for n in range(4)]

    started = room.do("start").ok
    assert (started["status"], started["round"], len(started["pairings"])) == ("playing", 1, 2)
    wins = dict.fromkeys(room.points, 0)
    for _ in range(2):
        for game, *children in room.tables():
            wins[children[play_out(game, *children)["result"]["winner"]].id] += 1
        room.work()

    ended = room.children[0].get(room.path).ok
    assert room.points == wins
    assert [row["points"] for row in ended["standings"]] == [2, 1, 1, 0]
    assert ended["result"] == {"winner_id": max(wins, key=wins.get), "reason": "completed"}
    assert [Tournament().validate(each) for each in (waiting, started, ended)] == [{}] * 3


def test_its_games_are_ordinary_games_that_wait_for_their_players(rami):
    room = Classroom(rami, 2, level=2, options={"turn_seconds": 20}).start()
    [(game, first, second)] = room.tables()

    seen = first.game(game)
    assert (seen["status"], seen["level"], seen["tournament_id"]) == ("waiting", 2, room.id)
    assert seen["options"] == room.tournament["options"]
    assert (seen["options"]["start"], seen["options"]["turn_seconds"]) == ("when_ready", 20)
    assert [listed["id"] for listed in second.get("/v1/games").ok["items"]] == [game["id"]]
    for action in ("join", "start", "rematch"):
        for caller in (first, room.organiser):
            assert caller.move(game, action).error == (403, "forbidden")
    get_ready(game, first, second)
    assert first.game(game)["turn"]["seat"] == 0


def test_the_organiser_watches_a_game_without_seeing_a_hand(rami):
    room = Classroom(rami, 4).start()
    (game, *children), (_, neighbour, _) = room.tables()
    get_ready(game, *children)

    assert room.organiser.game(game)["you"] is None
    assert room.organiser.events(game)[-1]["data"]["hands"] == [None, None]
    assert room.organiser.get(f"/v1/games/{game['id']}?as_seat=0").status == 403
    assert room.organiser.move(game, "resign").status == 403
    assert neighbour.get(f"/v1/games/{game['id']}").status == 404


def test_with_an_odd_number_a_different_child_plays_the_bot_each_round(rami):
    room, alone = Classroom(rami, 3, round_count=4).start(), []
    for _ in range(3):
        [(game, child)] = [table for table in room.tables() if len(table) == 2]
        assert [seat["kind"] for seat in child.game(game)["seats"]] == ["human", "bot"]
        alone.append(child)
        room.finish_round()
    assert set(alone) == set(room.children)


def test_a_child_who_is_not_ready_loses_that_round_only(rami):
    room = Classroom(rami, 2, round_count=2, options={"ready_seconds": 30}).start()
    [(game, away, present)] = room.tables()
    get_ready(game, present)

    room.work(after=29)
    assert room.tournament["round"] == 1
    room.work(after=1)

    assert room.points == {present.id: 1, away.id: 0}
    assert room.tournament["pairings"][0]["points"] == [0, 1]
    [(_, *children)] = room.tables()
    assert (room.tournament["round"], set(children)) == (2, {away, present})


def test_a_tournament_to_which_nobody_comes_waits_for_its_organiser(rami):
    room = Classroom(rami, 3, round_count=2).start()
    room.finish_round()
    before = room.points
    for _ in range(3):
        room.work(after=600)

    paused = room.tournament
    assert (paused["paused"], paused["status"], paused["round"]) == (True, "playing", 2)
    assert (room.points, {pairing["round"] for pairing in paused["pairings"]}) == (before, {1})
    assert room.do("next-round", round=2).ok["paused"] is False
    room.work()
    assert len(room.tables()) == 2
    room.finish_round()
    assert room.tournament["result"]["reason"] == "completed"


def test_the_bell_rings_and_she_finishes_on_the_round_that_is_over(rami):
    room = Classroom(rami, 2, round_count=3).start()
    [(_, winner, _)] = room.tables()
    room.finish_round()
    [(game, *children)] = room.tables()
    get_ready(game, *children)

    ended = room.do("finish").ok

    assert ended["result"] == {"winner_id": winner.id, "reason": "completed"}
    assert (ended["round"], len(ended["pairings"]), sum(room.points.values())) == (1, 1, 1)
    assert winner.game(game)["result"]["reason"] == "cancelled"
    assert room.do("finish").error == (409, "tournament_over")


def test_a_latecomer_joins_the_next_round(rami):
    room = Classroom(rami, 2, round_count=2).start()
    late = room.admit("Late")
    assert len(room.tables()) == 1

    room.finish_round()

    assert any(late in table for table in room.tables())
    assert room.join(rami.guest()).error == (409, "already_started")


def test_cutting_a_round_short_scores_its_games_and_a_double_tap_ends_one_round(rami):
    room = Classroom(rami, 6).start()
    (playing, *both), (half_ready, keen, _), _ = room.tables()
    get_ready(playing, *both)
    get_ready(half_ready, keen)

    cut = room.do("next-round", round=1).ok
    assert [pairing["points"] for pairing in cut["pairings"]] == [[0.5, 0.5], [1, 0], [0, 0]]
    assert both[0].game(playing)["result"]["reason"] == "cancelled"
    room.work()
    second = room.tournament

    assert room.do("next-round", round=1).ok == second
    assert (second["round"], [p["points"] for p in second["pairings"][3:]]) == (2, [None] * 3)
    assert room.do("next-round", round=3).error == (409, "not_started")
    assert room.do("next-round").error == (422, "invalid_request")


@pytest.mark.parametrize("dealt", [False, True])
def test_a_leaver_loses_their_game_keeps_their_points_and_may_come_back(rami, dealt):
    room = Classroom(rami, 4, round_count=5).start()
    room.finish_round()
    game, leaver, opponent = room.tables()[0]
    before = room.points
    get_ready(game, *((leaver, opponent) if dealt else ()))

    left = room.do("leave", leaver).ok

    assert [row["player_id"] for row in left["standings"] if row["left"]] == [leaver.id]
    assert room.points == before | {opponent.id: before[opponent.id] + 1}
    room.finish_round()
    assert not any(leaver in table for table in room.tables())
    assert room.join(leaver).ok
    room.finish_round()
    assert any(leaver in table for table in room.tables())


def test_leaving_before_the_start_leaves_no_trace(rami):
    room = Classroom(rami, 2)
    leaver = room.children[0]
    assert len(room.do("leave", leaver).ok["standings"]) == 1
    assert leaver.get(room.path).status == 404
    assert leaver.get("/v1/tournaments").ok["items"] == []
    assert room.do("start").error == (409, "too_few_players")


def test_cancelling_stops_the_games_and_names_no_winner(rami):
    room = Classroom(rami, 4).start()
    room.finish_round()
    tables, points = room.tables(), room.points
    get_ready(*tables[0])

    assert room.do("cancel").ok["result"] == {"winner_id": None, "reason": "cancelled"}
    room.work(after=3600)

    assert [child.game(game)["result"]["reason"] for game, child, _ in tables] == ["cancelled"] * 2
    assert (room.points, room.tournament["round"]) == (points, 2)
    for refused in (room.do("start"), room.do("cancel"), room.join(rami.guest())):
        assert refused.error == (409, "tournament_over")
    assert rami.store.tournament_logs.due.count() == 0


def test_a_tournament_that_is_never_started_is_abandoned_after_a_week(rami):
    room = Classroom(rami, 2)
    room.work(after=7 * 86_400)
    assert room.tournament["result"]["reason"] == "abandoned"


def test_a_retry_with_the_same_key_does_nothing_twice(rami):
    teacher = rami.guest()
    made = [teacher.post("/v1/tournaments", {"level": 1}, key="k") for _ in range(2)]
    assert made[0].ok == made[1].ok
    assert made[0].headers["Location"] == f"/v1/tournaments/{made[0].ok['id']}"
    assert teacher.post("/v1/games", {"level": 1}, key="k").error[1] == "idempotency_key_reused"

    room = Classroom(rami, 2)
    assert room.do("start", key="s").ok == room.do("start", key="s").ok
    assert room.do("start").error == (409, "already_started")


def test_lists_are_newest_first_in_pages_and_by_status(rami):
    room = Classroom(rami, 2).start()
    teacher, later = room.organiser, []
    for _ in range(2):
        rami.clock.advance(1)
        later.append(teacher.post("/v1/tournaments", {"level": 1}).ok["id"])
    assert teacher.post(f"/v1/tournaments/{later[0]}/cancel").ok

    def listed(caller, query=""):
        return [each["id"] for each in caller.get(f"/v1/tournaments{query}").ok["items"]]

    cursor = teacher.get("/v1/tournaments?limit=2").ok["next_cursor"]
    assert listed(teacher, "?limit=2") + listed(teacher, f"?cursor={cursor}") == [
        *(later[1], later[0], room.id)
    ]
    by_status = [listed(teacher, f"?status={each}") for each in ("playing", "ended", "waiting")]
    assert by_status == [[room.id], [later[0]], [later[1]]]
    assert listed(room.children[0]) == [room.id]


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"level": 4}, "level"),
        ({"round_count": 0}, "round_count"),
        ({"round_count": 21}, "round_count"),
        ({"options": {"visibility": "public"}}, "options.visibility"),
        ({"options": {"start": "when_full"}}, "options.start"),
        ({"player_ids": ["0" * 20]}, "player_ids"),
        ({"player_ids": [f"{number:020}" for number in range(257)]}, "player_ids"),
    ],
)
def test_a_bad_plan_names_its_field_and_stores_nothing(rami, body, field):
    portal = rami.portal()
    before = rami.snapshot()
    refused = portal.post("/v1/tournaments", {"level": 1, **body}, key="k")
    assert (refused.status, list(refused.json["errors"])) == (422, [field])
    assert rami.snapshot() == before
