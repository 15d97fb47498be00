import csv
import gzip
import io
import json
import re
from urllib.parse import unquote

import pytest
from click.testing import CliRunner

from service import game as g
from service.cli.auditing import all_cores
from service.cli.auditing.pieces import Piece
from service.cli.main import main
from tests.audit.bundles import Books, as_text
from tests.audit.exports import FIXTURES, RULES_2_FIXTURES, export_of, fixture, remade
from tests.audit.test_bot_replay import play_out, table_with
from tests.game.tables import Table, deal

HEADER = (
    "game_id,version,at,level,declare,scripted,practice,round,seat,player_id,difficulty,hand,"
    "face_up,pile,drawn,discarded,seconds,timed_out,hinted,skills,draw_verdict,discard_verdict,"
    "won_round"
)


def rami_turns(*paths, input=None):
    return CliRunner().invoke(main, ["turns", *map(str, paths)], input, catch_exceptions=False)


def rows_in(result):
    return list(csv.DictReader(io.StringIO(result.stdout)))


def picked(row, names):
    return [row[name] for name in names.split()]


def test_a_row_says_what_the_seat_saw_what_it_did_and_what_the_coach_makes_of_it():
    table = table_with("normal", deals=(deal("4 5 12", "1 2 15", face_up="6", stock="3"),))
    table.now += 2500
    table.do(g.Draw(0, "stock"))
    table.now += 1000
    table.do(g.Discard(0, "4"))
    table.do(g.Cancel())
    result = rami_turns(input=json.dumps(export_of(table)))
    assert result.exit_code == 0
    assert result.stdout.splitlines() == [
        HEADER,
        f"{table.game.id},5,2027-01-15T08:00:02.500Z,1,auto,true,,1,0,child0,,4 5 12,6,stock,3,4,"
        "3.5,false,false,next between,missed_win,missed_win,false",
    ]


def test_a_timeout_gets_no_verdict_and_a_bots_turn_no_player():
    table = table_with("normal", deals=(deal("4 5 12", "1 2 15", face_up="6", stock="14 3"),))
    table.now = g.expires_at(table.game)
    table.do(g.Expire())
    child, bot = rows_in(rami_turns(input=json.dumps(export_of(play_out(table)))))
    assert picked(child, "timed_out draw_verdict discard_verdict") == ["true", "", ""]
    assert picked(bot, "player_id difficulty drawn won_round") == ["", "normal", "3", "true"]


def test_a_practice_game_names_its_skill_and_a_hinted_draw_gets_no_verdict():
    table = Table()
    table.do(g.Create("game", 1, 2, g.Options(coach=True), practice="between"))
    table.do(g.Join("child"))
    table.do(g.Start("easy"))
    table.do(g.AskForHint(0))
    first, *_ = rows_in(rami_turns(input=json.dumps(export_of(play_out(table)))))
    assert picked(first, "scripted practice hinted draw_verdict") == ["true", "between", "true", ""]


def test_every_draw_of_every_kept_export_has_its_row():
    files = [*FIXTURES.glob("*.json"), *RULES_2_FIXTURES.glob("*.json")]
    draws = sorted(
        (export["game_id"], event["data"]["card"])
        for export in (fixture(file.stem) for file in files)
        for event in export["events"]
        if event["type"] == "drew"
    )
    result = rami_turns(FIXTURES, RULES_2_FIXTURES)
    assert result.exit_code == 0
    assert (
        sorted((row["game_id"], row["drawn"]) for row in rows_in(result) if row["drawn"]) == draws
    )


@pytest.fixture
def exports():
    return [fixture(name) for name in ("example-game", "level-1-chameleon", "level-2-timeouts")]


def test_a_game_that_is_given_twice_is_written_once(exports, tmp_path):
    (path := tmp_path / "month.gz").write_bytes(
        gzip.compress(as_text(Books(exports).bundle()).encode())
    )
    assert rami_turns(path, FIXTURES / "example-game.json", path).stdout == rami_turns(path).stdout


@pytest.mark.parametrize(
    ("damage", "status", "said"),
    [
        (lambda line: line[:200] + "\n", 2, "month.jsonl:3: UNREADABLE. This line is damaged."),
        (lambda line: line.replace('"stock"', '"pile"', 1), 1, "month.jsonl:3: NOT SOUND at event"),
    ],
)
def test_a_bad_line_is_named_and_the_other_games_are_written(
    exports, tmp_path, damage, status, said
):
    lines = as_text(Books(exports).bundle()).splitlines(keepends=True)
    lines[2] = damage(lines[2])
    (path := tmp_path / "month.jsonl").write_text("".join(lines))
    result = rami_turns(path)
    assert (result.exit_code, said in result.stderr) == (status, True)
    assert {row["game_id"] for row in rows_in(result)} == {"game1", "game67"}


def test_a_bundle_that_is_cut_off_does_not_pass_for_a_whole_one(exports):
    result = rami_turns(input=as_text(Books(exports).bundle()[:-2]))
    assert (result.exit_code, "cut off" in result.stderr) == (2, True)


@pytest.mark.parametrize("name", ["=1+1", "+1", "-A1", "@SUM(1)", "\t=1", "a;=1", 'a",=1', "a\n=1"])
def test_no_id_is_a_formula_however_a_spreadsheet_splits_the_row(name):
    export = fixture("example-game")
    export["events"][1]["data"]["player_id"] = name
    result = rami_turns(input=json.dumps(remade(export)))
    assert unquote(rows_in(result)[0]["player_id"]) == name
    assert not re.search(r'(^|[,;\t" ])[-=+@]', result.stdout, re.M)


def test_rows_are_written_before_the_rest_is_read(exports, monkeypatch, capsys):
    monkeypatch.setattr(all_cores, "_PIECES_IN_A_BATCH", 1)
    monkeypatch.setattr("service.runtime.all_cores.CORES", 1)
    written = []

    def pieces(*_):
        for export in exports:
            written.append(capsys.readouterr().out)
            yield Piece("-", None, json.dumps(export))

    monkeypatch.setattr("service.cli.turns.pieces_of", pieces)
    with pytest.raises(SystemExit):
        main(["turns", "-"])
    assert "game1," in written[-1]
