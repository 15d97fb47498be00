"""Results say whose they are, and a portal finds its games by group, time and visibility."""

from types import SimpleNamespace

import pytest

from service.times import to_timestamp

WHOSE = ("group", "tournament_id", "rematch_of", "creator_id")


@pytest.fixture
def school(rami, portal):
    lea, tom = (portal.player(name, group="CP é") for name in ("Léa", "Tom"))
    return SimpleNamespace(lea=lea, tom=tom, zoe=portal.player("Zoé", group="CE1"))


def found(caller, query):
    """Every page, one game at a time."""
    ids, cursor = [], ""
    while cursor is not None:
        page = caller.get(f"/v1/games?limit=1&{query}{cursor and f'&cursor={cursor}'}").ok
        ids += [game["id"] for game in page["items"]]
        cursor = page["next_cursor"]
    return ids


def test_results_and_webhooks_say_whose_game_it_was_when_it_was_made(
    portal, school, receiver, deliver
):
    game = school.tom.accept(school.lea.create())
    school.tom.move(game, "resign")
    rematch = school.tom.move(game, "rematch").ok
    portal.move(rematch, "cancel")
    players = [school.lea.id, school.tom.id]
    cup = portal.post("/v1/tournaments", {"level": 1, "player_ids": players}).ok
    portal.post(f"/v1/tournaments/{cup['id']}/start")
    portal.post(f"/v1/tournaments/{cup['id']}/cancel")
    portal.move(portal.create(), "cancel")
    portal.request("PATCH", f"/v1/players/{school.lea.id}", {"group": "CE1"})
    portal.request("DELETE", f"/v1/players/{school.tom.id}")
    deliver()

    results = portal.get("/v1/results").ok["items"]

    assert [[result[name] for name in WHOSE] for result in results] == [
        ["CP é", None, None, school.lea.id],
        ["CP é", None, game["id"], school.tom.id],
        ["CP é", cup["id"], None, None],
        [None, None, None, None],
    ]
    sent = [post.data for post in receiver.posts if post.type == "game.ended"]
    assert sorted(sent, key=str) == sorted(results, key=str)


def test_filters_find_live_and_ended_games_alike_and_combine(rami, portal, school):
    made = []
    for number in range(16):
        rami.clock.advance(1)
        player, is_public = [school.lea, school.zoe][number % 2], number // 2 % 2
        options = {"visibility": "public" if is_public else "private"}
        game = portal.create(player_ids=[player.id], bots=["easy"], options=options)
        if number // 4 % 2:
            portal.move(game, "cancel")
        made.append(game)
    portal.request("PATCH", f"/v1/players/{school.lea.id}", {"group": "CE1"})
    period = f"since={made[3]['created_at']}&until={made[13]['created_at']}"

    for query, numbers in {
        "group=CE1": range(1, 16, 2),
        "group=CM2": [],
        "visibility=public": [2, 3, 6, 7, 10, 11, 14, 15],
        period: range(3, 13),
        f"group=CP é&visibility=private&{period}": [4, 8, 12],
        f"group=CP é&status=ended&{period}": [4, 6, 12],
        f"group=CE1&player_id={school.lea.id}": [],
        "since=0001-01-01T00:00:00Z&until=9999-12-31T23:59:59Z": range(16),
        "until=1969-01-01T00:00:00Z": [],
    }.items():
        assert found(portal, query) == [made[n]["id"] for n in reversed(numbers)], query


def test_a_wrong_filter_is_refused_with_its_name(rami, portal, school):
    now, before = to_timestamp(rami.clock.now()), to_timestamp(rami.clock.now() - 1)

    for query, name in [("since=2026-01-01", "since"), (f"since={now}&until={before}", "until")]:
        answer = portal.get(f"/v1/games?{query}")
        assert (answer.status, name in answer.text) == (422, True)
    assert school.lea.get("/v1/games?group=CP é").status == 403


def test_only_their_own_portal_finds_the_games_of_an_erased_player(rami, portal, school):
    games = []
    for _ in range(12):
        rami.clock.advance(1)
        games.insert(0, portal.create(player_ids=[school.lea.id, school.tom.id])["id"])
    portal.request("DELETE", f"/v1/players/{school.lea.id}")
    rival = rami.portal("Rival")

    assert found(portal, f"player_id={school.lea.id}") == games
    for id in (school.lea.id, school.tom.id, portal.id):
        answer = rival.get(f"/v1/games?limit=1&player_id={id}").ok
        assert answer == {"items": [], "next_cursor": None}
