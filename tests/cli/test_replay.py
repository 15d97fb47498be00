import gzip
import json
import re

import pytest
from click.testing import CliRunner
from hypothesis import given, settings

from service.cli.replay import replay
from tests.audit.bundles import Books, as_text
from tests.audit.exports import FIXTURE_KEYS, FIXTURES, fixture, remade
from tests.audit.tampering import seeded, tampered


def rami_replay(export, *options):
    text = export if isinstance(export, str | bytes) else json.dumps(export)
    return CliRunner().invoke(replay, ["-", *options], text, color=True, catch_exceptions=False)


def versions_told(result):
    return [int(number) for number in re.findall(r"^ *(\d+)  ", result.stdout, re.M)]


def test_each_turn_is_told_with_every_hand():
    result = rami_replay(fixture("example-game"), "--keys", str(FIXTURE_KEYS))
    assert result.exit_code == 0
    assert (
        """
       Turn 9, seat 2 to play
         seat 0: 3 4 6 | seat 1: 1 5 C | seat 2: 2 7 8
         stock: 12 | face up: 14
   22  Seat 2 draws 12 from the stock.
   23  The stock is empty, so the discard pile is turned over: 15 9 10 13 11 14.
   24  Seat 2 discards 12.
"""
        in result.output
    )
    assert "Rami! Seat 2 lays down 7 8 9." in result.output
    assert "sound, origin verified" in result.output.splitlines()[-1]


@pytest.mark.parametrize("name", sorted(path.stem for path in FIXTURES.glob("*.json")))
def test_every_event_is_told(name):
    export = fixture(name)
    told = versions_told(rami_replay(export, "--no-bots"))
    assert told == [event["version"] for event in export["events"]]


def test_a_game_is_told_only_up_to_a_move_that_its_bot_would_not_make():
    result = rami_replay(fixture("level-1-chameleon"))
    assert (result.exit_code, versions_told(result)[-1]) == (1, 6)
    assert "NOT SOUND at event 7. This is not the move of the normal bot" in result.output


def test_an_unsound_game_is_told_up_to_its_first_bad_event_under_a_warning():
    export = fixture("example-game")
    export["events"][8]["data"]["card"] = "15"
    result = rami_replay(remade(export))
    first, *_, last = result.output.splitlines()
    assert (result.exit_code, versions_told(result)[-1]) == (1, 8)
    assert "NOT SOUND" in first
    assert "NOT SOUND at event 9. Seat 1 discards a card that it does not hold." in last


@settings(seeded, max_examples=200)
@given(tampered())
def test_nothing_that_a_dishonest_server_signs_crashes_the_replay(case):
    result = rami_replay(remade(case[0]))
    assert result.exit_code in (0, 1, 2)
    assert result.output.replace("\n", "").isprintable()


def test_an_id_cannot_add_a_line_to_the_story():
    export = fixture("cancelled")
    for event in export["events"]:
        if event["data"].get("player_id"):
            event["data"]["player_id"] = "x\x1b[2J\u202e\n   99  Rami!"
    result = rami_replay(remade(export))
    assert versions_told(result) == [1, 2, 3, 4, 5]
    assert r'Player "x\u001b[2J\u202e\n   99  Rami!" takes seat 0.' in result.output


def test_an_unreadable_file_gets_its_cause_and_no_story():
    result = rami_replay('{"format": 1, "game')
    assert (result.exit_code, result.stdout) == (2, "")
    assert "truncated" in result.stderr


@pytest.fixture
def books():
    return Books(map(fixture, ("cancelled", "example-game", "stalemates")))


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_one_game_of_a_bundle_is_told_as_its_export_is(books, pack):
    told = rami_replay(pack(as_text(books.bundle()).encode()), "--game", " GAME1 ")
    alone = rami_replay(fixture("example-game"))
    assert told.exit_code == 0
    assert told.stdout == alone.stdout.replace("standard input:", "standard input:3:")


def test_one_game_of_a_folder_is_told():
    result = CliRunner().invoke(replay, [str(FIXTURES), "--game", "game1"])
    assert "example-game.json: sound" in result.stdout.splitlines()[-1]


def test_a_game_that_is_not_the_one_in_the_ledger_is_not_sound(books):
    books.lines[1]["export"] = fixture("abandoned")
    result = rami_replay(as_text(books.bundle()), "--game", "game1")
    assert (result.exit_code, "it was changed, or played again" in result.stdout) == (1, True)


def test_a_game_that_cannot_be_told_gets_the_reason(books):
    whole, one = as_text(books.bundle()), ["--game", "game1"]
    lines = whole.splitlines(keepends=True)
    books.delete(2)
    for content, options, reason in (
        (whole, [], "Choose a game in it with --game ID."),
        (whole, ["--game", "game"], "Game game was not found in it.\n"),
        (fixture("cancelled"), ["--game", "other"], "Game other was not found in it.\n"),
        (as_text(books.bundle()), one, "game game1 was deleted"),
        ("".join(lines[:2]), one, "cut off"),
        (whole[:1000], one, "cut off"),
        (gzip.compress(whole.encode())[:1000], one, "cut off"),
        (lines[0] + lines[2][:900] + "\n" + lines[-1], one, "This line is damaged"),
        (gzip.compress(whole.encode() + b"\n" * 10**6), ["--game", "other"], "repeats itself"),
    ):
        result = rami_replay(content, *options)
        assert (result.exit_code, result.stdout) == (2, "")
        assert reason in result.stderr
