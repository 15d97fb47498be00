"""The workers and the audit must agree on what a bot sees, and on its seed."""

import pytest

from service.audit.bot_replay import replay_bots
from service.bots import BOTS
from service.game import Seed
from tests.audit.exports import audit_of
from tests.clients import play_to_the_end
from tests.deals import deal


def replay_of(guest, game):
    export = guest.get(f"/v1/games/{game['id']}/export").ok
    audit = audit_of(export, trusted=None)
    assert audit.finding is None
    draws = [event["data"] for event in export["events"] if event["type"] == "drew"]
    turns = sum(draw["seat"] != 0 for draw in draws)
    return replay_bots(Seed(bytes.fromhex(export["seed"])), audit.entries), turns


@pytest.mark.parametrize("level", [2, 3])
def test_every_turn_that_real_workers_play_is_confirmed(live, level):
    guest, bots = live.client.player(), ["hard", "easy", "normal"][: 5 - level]
    game = guest.create(level=level, bots=bots, options={"bot_delay_ms": 0, "points_to_win": 2})

    replay, turns = replay_of(guest, play_to_the_end(game, guest))

    assert (replay.confirmed, replay.finding) == (turns, None)
    assert turns


def test_the_move_that_a_worker_plays_for_a_failed_bot_is_counted_as_neutral(rami, monkeypatch):
    guest = rami.guest()
    cards = deal("4 6 9", "7 8 14", face_up="15", stock="1")
    game = guest.create(bots=["normal"], deals=[cards])
    assert guest.move(game, "draw", pile="stock").ok
    assert guest.move(game, "discard", card="9").ok
    with monkeypatch.context() as broken:
        broken.delitem(BOTS, "normal")
        rami.work(after=1)
    assert guest.move(game, "resign").ok

    replay, _ = replay_of(guest, game)

    assert (replay.confirmed, replay.neutral, replay.finding) == (0, [7], None)
