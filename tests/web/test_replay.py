import codecs
import gzip
import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from service import game as g
from tests.audit.bundles import Books, as_text
from tests.audit.exports import export_of
from tests.game.tables import Table
from tests.web.deals import QUICK_WIN

STORED_EXPORTS = Path(__file__).parents[1] / "fixtures/format-1/exports"


@pytest.fixture
def winner(visitor):
    player = visitor().rename("Léa").play_robots(QUICK_WIN)
    player.win_quickly()
    player.sees("You win!")
    return player


@pytest.fixture
def record(winner):
    return winner.api("GET", f"games/{winner.game_id}/export")


def pick(player, content):
    player.page.evaluate("location.hash = '#/'")
    player.tap("Replay a game")
    file = {"name": "game.json", "mimeType": "application/json", "buffer": content}
    player.page.locator("input[type=file]").set_input_files(file)


def test_an_ended_game_replays_with_every_hand_face_up(winner, record):
    winner.tap("Replay")
    winner.holds("1 9 14", seat=".far")
    winner.holds("4 5 12")

    expect(winner.page.get_by_text("unchecked")).to_have_count(0)
    winner.double_tap(winner.button("Next move"))
    winner.sees("Léa discards the 12.")
    winner.tap("Previous move")
    winner.sees("Léa takes the 6 from the discard pile.")
    winner.holds("4 5 6 12")
    winner.page.get_by_role("slider").press("End")
    winner.sees("Léa wins!")
    winner.page.get_by_role("slider").press("Home")
    winner.holds("4 5 12")
    winner.tap("Play through")
    winner.sees("Léa wins!")

    with winner.page.expect_download() as download:
        winner.tap("Download this game")
    assert json.loads(download.value.path().read_text()) == record
    winner.tap("Back")
    winner.sees("Play again")


def test_a_dropped_file_is_replayed_and_said_to_be_unchecked(winner, record):
    winner.drop(json.dumps(record))

    winner.holds("1 9 14", seat=".far")
    winner.sees("Player 1")
    winner.sees("This file is unchecked.")


def test_a_file_dropped_on_a_live_game_is_ignored(visitor):
    player = visitor().open().play_robots(QUICK_WIN)
    player.drop("{}")

    player.win_quickly()
    player.sees("You win!")


def test_files_replay_however_they_were_saved(winner, record):
    text = json.dumps(record, indent=2, sort_keys=True).replace("\n", "\r\n")
    for content in (
        text.encode("utf-8-sig"),
        codecs.BOM_UTF16_LE + text.encode("utf-16-le"),
        codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
        text.encode("utf-16-le"),
        text.encode("utf-16-be"),
        gzip.compress(text.encode("utf-8-sig")),
    ):
        pick(winner, content)
        winner.holds("1 9 14", seat=".far")


def test_stored_games_with_timeouts_forfeits_and_stalemates_replay_to_their_end(visitor):
    player = visitor().open()
    dealt = [file for file in STORED_EXPORTS.glob("*.json") if '"dealt"' in file.read_text()]
    assert dealt
    for file in dealt:
        pick(player, file.read_bytes())
        player.page.get_by_role("slider").press("End")
        expect(player.page.locator("main").get_by_role("status")).to_contain_text("wins")


def test_a_bad_file_is_refused_with_its_cause(winner, record):
    def changed(**fields):
        return json.dumps(record | fields).encode()

    events = record["events"]
    draw = next(n for n, event in enumerate(events) if event["type"] == "drew")
    unseated = events[draw] | {"data": events[draw]["data"] | {"seat": 7}}
    for content, cause in (
        (b"", "is empty"),
        (b"\x89PNG\r\n", "not a Rami export"),
        (b'{"name": "something else"}', "not a Rami export"),
        (b"null", "not a Rami export"),
        (changed()[:400], "cut short"),
        (gzip.compress(changed())[:200], "cut short"),
        (gzip.compress(as_text(Books([record]).bundle()).encode()), "holds many games"),
        (changed(events=events[:-1]), "cut short"),
        (changed(format=2), "in format 2"),
        (changed(events=[None]), "damaged at event 1"),
        (changed(events=[*events[:draw], unseated]), f"damaged at event {draw + 1}"),
    ):
        pick(winner, content)
        winner.sees(cause)
    winner.page.evaluate("delete window.DecompressionStream")
    pick(winner, gzip.compress(changed()))
    winner.sees("Unpack it first")


def test_a_file_without_its_nulls_replays_and_another_can_then_be_opened(visitor):
    table = Table.waiting(turn_seconds=0)
    away_and_back = [g.NotePresence(0, present=False), g.NotePresence(0, present=True)]
    for command in (g.Join("a"), *away_and_back, g.Join("b"), g.Cancel()):
        table.do(command)
    text = json.dumps(export_of(table))
    assert "went_away" in text
    bare = json.loads(text, object_hook=lambda o: {k: v for k, v in o.items() if v is not None})
    player = visitor().open()
    pick(player, json.dumps(bare).encode())
    player.page.get_by_role("slider").press("End")
    expect(player.page.locator("main").get_by_role("status")).to_contain_text("Nobody")

    player.tap("Open another file")
    player.page.locator("input[type=file]").set_input_files(STORED_EXPORTS / "example-game.json")
    player.sees("Player 3")
