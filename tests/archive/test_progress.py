"""`GET /v1/players/{id}/progress`, and `practice: any`, on each kind of database."""

import pytest

from service import game as g
from service.coach.judge import hint_for_draw
from tests.archive.school import ALSO_WITHOUT_AN_ARCHIVE, archive_down
from tests.deals import QUICK_WIN, win_quickly

NO_ARCHIVE = pytest.mark.parametrize("kind", [None])
WEEK = 7 * 24 * 3600


def practise(rami, child, skill, *, well, level=1):
    """A practice game of one draw, right or wrong."""
    game = child.create(level, bots=["easy"], practice=skill)
    right = hint_for_draw(g.LEVELS[level], tuple(game["you"]["hand"]), game["discard_top"]).pile
    wrong = "stock" if right == "discard" else "discard"
    assert child.move(game, "draw", pile=right if well else wrong).ok
    rami.clock.advance(1)
    return child.move(game, "resign").ok


def progress(caller, query="", of="me"):
    return caller.get(f"/v1/players/{of}/progress{query}")


def counts(answer):
    return {
        row["skill"]: (row["chances"], row["taken"])
        for row in answer.ok["skills"]
        if row["chances"]
    }


@ALSO_WITHOUT_AN_ARCHIVE
def test_it_adds_up_by_skill_week_and_level_and_follows_deletion(rami):
    portal = rami.portal()
    lea = portal.player(external_id="lea", expires_in=2 * WEEK)
    practise(rami, lea, "next", well=True)
    missed = practise(rami, lea, "next", well=False)
    rami.clock.advance(WEEK)
    practise(rami, lea, "between", well=True, level=2)
    win_quickly(lea, lea.create(bots=["easy"], deals=[QUICK_WIN]))
    lea.move(lea.create(bots=["easy"]), "resign")

    whole = progress(lea)
    assert counts(whole) == {"next": (2, 1), "between": (1, 1)}
    assert whole.ok["weeks"] == [
        {"week": "2027-01-11", "games": 2, "chances": 2, "taken": 1},
        {"week": "2027-01-18", "games": 1, "chances": 1, "taken": 1},
    ]
    assert (whole.ok["weak_skills"], {row["trend"] for row in whole.ok["skills"]}) == ([], {None})
    assert progress(portal, of=lea.id).ok == whole.ok
    assert counts(progress(lea, "?level=2")) == {"between": (1, 1)}
    assert counts(progress(lea, f"?until={missed['ended_at']}")) == {"next": (1, 1)}
    assert counts(progress(lea, f"?since={missed['ended_at']}&level=1")) == {"next": (1, 0)}

    assert portal.request("DELETE", f"/v1/games/{missed['id']}").status == 204
    assert counts(progress(lea)) == {"next": (1, 1), "between": (1, 1)}


@NO_ARCHIVE
def test_a_weak_skill_is_named_practised_and_seen_to_improve(rami):
    lea = rami.guest()
    for skill in g.SKILLS:
        practise(rami, lea, skill, well=True)
    for _ in range(12):
        practise(rami, lea, "between", well=False)
    practise(rami, lea, "next", well=True)
    assert progress(lea).ok["weak_skills"] == ["between"]
    assert lea.create(bots=["easy"], practice="any")["practice"] == "between"

    for _ in range(18):
        practise(rami, lea, "between", well=True)
    now = progress(lea).ok
    assert {row["skill"]: row["trend"] for row in now["skills"] if row["trend"]} == {
        "between": "up"
    }
    assert now["weak_skills"] == []


@ALSO_WITHOUT_AN_ARCHIVE
def test_practice_goes_on_while_the_database_is_down(rami):
    lea = rami.guest()
    with archive_down(rami):
        game = practise(rami, lea, "any", well=True)
        assert progress(lea).error == (503, "unavailable")
    assert counts(progress(lea))[game["practice"]] == (1, 1)


@NO_ARCHIVE
def test_it_is_for_the_player_and_their_portal_and_refuses_bad_queries(rami):
    lea, portal = rami.guest(), rami.portal()
    assert progress(lea).ok["weeks"] == []
    for stranger in (rami.guest("Tom"), portal):
        assert progress(stranger, of=lea.id).error == (404, "not_found")
    for query in ("?level=4", "?since=yesterday", "?until=2027-01-01T00:00:00"):
        assert progress(lea, query).error == (422, "invalid_request")
    assert portal.create(bots=["easy", "easy"], practice="any")["practice"] in g.SKILLS
    unknown = portal.post("/v1/games", {"level": 1, "practice": "any", "player_ids": [lea.id]})
    assert unknown.error == (422, "invalid_request")
