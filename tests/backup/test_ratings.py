"""Ratings depend on the order of games and erasures, so every replay must keep that order."""

import random

import pytest

from service.application.operations.rebuild import reset
from service.projections import runner
from tests.archive.databases import PostgreSQL
from tests.archive.school import do_chores
from tests.backup.world import back_up

QUERIES = ("", "level=2", "group=CP")


def boards(portal, rami):
    return [portal.via(rami.client).get(f"/v1/leaderboard?{query}").ok for query in QUERIES]


def play_a_term(rami, portal):
    """All in one instant, so that only the feed knows the order. Two children are erased."""
    chance = random.Random(1)
    players = [portal.player(f"Child {n}", group=["CP", "CE1"][n % 2]) for n in range(7)]
    for number in range(24):
        seated = chance.sample(players, chance.choice([2, 3]))
        game = portal.create(len(seated) - 1, player_ids=[each.id for each in seated])
        if number in (8, 17):
            players.remove(erased := seated.pop())
            portal.request("DELETE", f"/v1/players/{erased.id}")
        for loser in seated[1:]:
            assert loser.move(game, "resign").ok
        boards(portal, rami)


@pytest.mark.parametrize("has_archive", [False, True])
def test_ratings_are_the_same_after_a_reset_a_restore_and_a_move_to_postgresql(
    rami, restored, empty, tmp_path, monkeypatch, has_archive
):
    if has_archive:
        rami = rami.another(RAMI_ARCHIVE_URL=f"sqlite:///{tmp_path}/old.db")
    portal = rami.portal()
    play_a_term(rami, portal)
    right = boards(portal, rami)
    assert len({row["rating"] for row in right[0]["items"]}) == 5
    do_chores(rami)

    for batch in (5, 100):
        monkeypatch.setattr(runner, "BATCH", batch)
        reset(rami.services, "leaderboard")
        assert boards(portal, rami) == right
    backup = back_up(rami, tmp_path / "backup")
    if has_archive:
        with PostgreSQL() as server:
            assert boards(portal, restored(backup, RAMI_ARCHIVE_URL=server.new_database())) == right
    else:
        assert boards(portal, restored(backup)) == right
