"""The game that the printed rules give as their example."""

import json
from pathlib import Path

import msgspec

from service import game as g
from tests.game.tables import Table

EXAMPLE = json.loads(Path(__file__).with_name("example-game.json").read_text())


def test_the_example_game_goes_as_printed():
    table = Table.dealt(msgspec.convert(EXAMPLE["deal"], g.Deal), level=EXAMPLE["level"])
    for turn in EXAMPLE["turns"]:
        seat = turn["seat"]
        assert (table.game.turn.number, table.seat) == (turn["turn"], seat)
        drew, *turned_over = table.do(g.Draw(seat, turn["pile"]))
        assert drew.card == turn["draws"]
        assert [list(event.stock) for event in turned_over] == (
            [turn["new_stock"]] if "new_stock" in turn else []
        )
        table.do(g.Discard(seat, turn["discards"]))
        assert list(table.hand(seat)) == turn["hand"]

    game, end = table.game, EXAMPLE["end"]
    assert game.result == g.Ended(end["winner"], "points")
    assert list(map(list, game.last_round.runs)) == end["runs"]
    assert [seat.points for seat in game.seats] == end["points"]
    assert list(game.round.stock) == end["stock"]
    assert list(game.round.discard_pile) == end["discard_pile"]
