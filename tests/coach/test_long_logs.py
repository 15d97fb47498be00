"""The coach reads a log of any length without holding it, or its answer, in memory."""

import gc

import pytest

from service.application.coach.projection import PROGRESS
from service.eventsourcing.chain import Entry
from service.game import Seed


@pytest.fixture
def played(rami, monkeypatch):
    """Its first player, and a game of 30 turns in which both keep throwing their middle card."""
    monkeypatch.setattr("service.application.lobby.opening.Seed", lambda _: Seed(bytes(32)))
    first, second, game = rami.duel(level=2, options={"declare": "manual", "turn_seconds": 0})
    for turn in range(30):
        player = (first, second)[turn % 2]
        hand = player.move(game, "draw", pile="stock").ok["you"]["hand"]
        player.move(game, "discard", card=hand[2])
    return first, second.move(game, "resign").ok


def test_a_long_review_comes_in_pieces_that_make_the_same_answer(played, monkeypatch):
    player, game = played
    whole = player.get(f"/v1/games/{game['id']}/review")
    monkeypatch.setattr("service.api.responses._ITEMS_AT_A_TIME", 2)
    pieces = player.get(f"/v1/games/{game['id']}/review")
    assert len(whole.ok["items"]) > 2
    assert pieces.ok == whole.ok
    assert ("Content-Length" in whole.headers, "Content-Length" in pieces.headers) == (True, False)


def test_projections_see_all_of_a_long_log_and_keep_one_page_of_it(rami, played, monkeypatch):
    player, _ = played
    path = f"/v1/players/{player.id}/progress"
    whole = player.get(path).ok
    assert any(skill["chances"] for skill in whole["skills"])

    monkeypatch.setattr("service.store.logs.paging.PAGE", 5)
    other = rami.another()
    other.services.read_side.runners[PROGRESS.name].start_again()
    before = entries_in_memory()
    assert player.via(other.client).get(path).ok == whole
    assert entries_in_memory() - before < 20  # The log has over 60.


def entries_in_memory():
    gc.collect()
    lists = (each for each in gc.get_objects() if type(each) is list)
    return sum(len(each) for each in lists if each and type(each[0]) is Entry)
