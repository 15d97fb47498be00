"""Which games are rated, and who sees the ratings. See also `tests/backup/test_ratings.py`."""

import subprocess
import sys

import pytest
from openskill.models import PlackettLuce

from tests.archive.school import rows
from tests.portals.games import QUICK_WIN


@pytest.fixture
def portal(rami):
    return rami.portal()


def beat(portal, winner, *losers, level=1, **fields):
    game = portal.create(level, player_ids=[each.id for each in (winner, *losers)], **fields)
    for loser in losers:
        assert loser.move(game, "resign").ok
    return game


def board(caller, query=""):
    return caller.get(f"/v1/leaderboard?{query}").ok["items"]


def names(caller, query=""):
    return [row["name"] for row in board(caller, query)]


def test_ratings_are_openskills_for_the_games_in_their_order_and_by_level(portal):
    players = [portal.player(name) for name in ("Léa", "Tom", "Zoé")]
    model = PlackettLuce()
    expected = [model.rating() for _ in players]
    for winner, loser, level in [(0, 1, 1), (1, 2, 1), (0, 2, 2), (2, 0, 1), (0, 1, 1)]:
        beat(portal, players[winner], players[loser], level=level)
        [expected[winner]], [expected[loser]] = model.rate([[expected[winner]], [expected[loser]]])

    by_id = {row["player_id"]: row for row in board(portal)}

    for player, own, games in zip(players, expected, (4, 3, 3), strict=True):
        found = [by_id[player.id][name] for name in ("rating", "deviation", "games")]
        assert found == pytest.approx([own.mu, own.sigma, games], abs=0.005)
    assert [*by_id] == sorted(by_id, key=lambda id: -by_id[id]["rating"])
    assert (names(portal, "level=2"), names(portal, "level=3")) == (["Léa", "Zoé"], [])


def test_only_a_dealt_game_between_a_portals_people_with_no_help_is_rated(rami, portal):
    lea, tom = portal.player("Léa"), portal.player("Tom")
    beat(portal, lea, tom, deals=[QUICK_WIN])
    beat(portal, lea, tom, options={"coach": True})
    with_a_bot = beat(portal, lea, tom, level=2, bots=["easy"])
    lea.move(with_a_bot, "resign")
    for options in ({}, {"start": "when_ready"}):
        portal.move(portal.create(player_ids=[lea.id, tom.id], options=options), "cancel")
    guest, _, game = rami.duel()
    guest.move(game, "resign")

    assert len(portal.get("/v1/results").ok["items"]) == 5
    assert board(portal) == []
    assert rows(rami, "leaderboard_ratings") == 0


def test_pages_carry_on_the_ranks_which_equal_ratings_share(portal):
    for _ in range(3):
        beat(portal, portal.player(group="CP"), portal.player(group="CP"))

    for query in ("limit=2", "limit=2&group=CP"):
        pages = [portal.get(f"/v1/leaderboard?{query}").ok]
        while cursor := pages[-1]["next_cursor"]:
            pages.append(portal.get(f"/v1/leaderboard?{query}&cursor={cursor}").ok)

        assert [[row["rank"] for row in page["items"]] for page in pages] == [
            [1, 1],
            [1, 4],
            [4, 4],
        ]
        assert [row for page in pages for row in page["items"]] == board(portal)


def test_a_game_that_is_deleted_as_soon_as_it_ends_still_counts(portal):
    game = beat(portal, portal.player("Léa"), portal.player("Tom"))

    assert portal.request("DELETE", f"/v1/games/{game['id']}").status == 204

    assert names(portal) == ["Léa", "Tom"]


def test_an_erased_player_leaves_at_once_and_their_last_game_does_not_bring_them_back(rami, portal):
    lea, tom, zoe = (portal.player(name) for name in ("Léa", "Tom", "Zoé"))
    beat(portal, lea, tom)
    game = portal.create(2, player_ids=[lea.id, tom.id, zoe.id])
    assert names(portal) == ["Léa", "Tom"]

    portal.request("DELETE", f"/v1/players/{lea.id}")
    assert [(row["rank"], row["name"]) for row in board(portal)] == [(1, "Tom")]
    tom.move(game, "resign")

    assert names(portal) == ["Zoé", "Tom"]
    assert rows(rami, "leaderboard_ratings") == 5  # Each overall and at level 2, and Tom at 1.


def test_each_caller_sees_only_the_players_that_are_theirs_to_see(rami, portal):
    pupils = {}
    for group, winner, loser in [("CP", "Léa", "Tom"), ("CE1", "Zoé", "Max"), ("", "Ana", "Noé")]:
        pupils |= {name: portal.player(name, group=group) for name in (winner, loser)}
        beat(portal, pupils[winner], pupils[loser])
    teacher, head = portal.player("Teacher"), portal.player("Head")
    assert portal.post("/v1/classes", {"name": "CP", "group": "CP", "teacher_ids": [teacher.id]}).ok
    assert portal.request("PATCH", f"/v1/players/{head.id}", {"staff": True}).ok

    assert len(board(portal)) == len(board(head)) == 6
    assert (
        names(portal, "group=CP") == names(teacher) == names(teacher, "group=CP") == ["Léa", "Tom"]
    )
    assert board(portal, "group=CM2") == board(rami.portal("Rival")) == []
    assert [who.get("/v1/leaderboard").status for who in (pupils["Léa"], rami.guest())] == [403] * 2

    portal.request("PATCH", "/v1/portal", {"players_may": {"leaderboard": True}})
    portal.request("PATCH", f"/v1/players/{pupils['Tom'].id}", {"group": "CE1"})
    portal.request("PATCH", f"/v1/players/{pupils['Max'].id}", {"banned": True})

    assert names(pupils["Léa"]) == ["Léa"]
    assert names(pupils["Zoé"]) == ["Zoé", "Tom"]
    assert names(pupils["Noé"]) == ["Ana", "Noé"]
    for caller in (teacher, pupils["Léa"], pupils["Noé"]):
        for group in ("CE1", "CM2"):
            assert caller.get(f"/v1/leaderboard?group={group}").status == 403


def test_no_process_imports_openskill_as_it_starts():
    check = "import sys, service.api.app, workers.main; sys.exit('openskill' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
