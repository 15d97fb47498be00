"""Audits replay the bots, so these must pass unchanged on every Python and platform."""

import ast
import hashlib
import struct
from pathlib import Path

import pytest

import service.bots
from service.bots import sight_of
from service.bots.arithmetic import exp, log, power, total
from service.bots.dice import Dice
from service.bots.hard.judgement import Judgement
from service.bots.hard.memory import recall
from service.bots.turn import bot_turn, needs_history
from tests.bots.recordings import dealt, recordings, turns

RECORDED = recordings("release-1.0-python-3.11") + recordings("rules-2-bots-1")


@pytest.mark.parametrize("recording", RECORDED, ids=lambda recording: recording["seed"])
def test_the_bots_make_the_recorded_moves(recording):
    draft = dealt(recording)
    for seen, move in turns(draft, recording):
        if difficulty := recording["bots"][draft.game.turn.seat]:
            draw, discard = bot_turn(draft.game, seen if needs_history(difficulty) else ())
            assert (draw.pile, discard.card) == move


def test_the_hard_bots_judgement_is_the_same_to_the_last_bit():
    # A change of rounding seldom alters a move, but it alters nearly every one of these numbers.
    digest = hashlib.sha256()
    for recording in RECORDED[:14]:
        draft = dealt(recording)
        for seen, _ in turns(draft, recording):
            memory = recall(sight_of(draft.game, draft.game.turn.seat, seen))
            for worth in Judgement(memory).discards(memory.hand | memory.discard_pile[-1]).values():
                digest.update(struct.pack(">d", worth))
    assert digest.hexdigest()[:16] == "c7251eb8c1bf486c"


def test_the_dice_fall_as_they_always_have():
    dice, cards = Dice(2**200 + 7), list(range(8))
    dice.shuffle(cards)
    assert cards == [3, 0, 6, 2, 1, 4, 7, 5]
    assert dice.choice("abcde") == "b"
    assert (dice.bits(64), dice.fraction()) == (13002547823075035458, 0.1828730442315063)


def test_the_arithmetic_rounds_in_one_way_only():
    assert total([0.1] * 10) == 0.9999999999999999
    assert exp(1) == 2.718281828459045
    assert log(2) == 0.6931471805599453
    assert power(0.1, 2) == 0.010000000000000002


def test_no_bot_uses_the_platforms_mathematics_or_pythons_ways_of_choosing():
    for path in Path(service.bots.__file__).parent.rglob("*.py"):
        if path.name in ("arithmetic.py", "dice.py"):
            continue
        for node in ast.walk(ast.parse(path.read_text())):
            match node:
                case ast.ImportFrom(module=name) | ast.alias(name=name) | ast.Name(id=name):
                    assert name not in ("math", "random", "statistics", "pow"), path
                case ast.BinOp(op=ast.Pow(), left=base):
                    assert ast.unparse(base) == "2", path
