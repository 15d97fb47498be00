import itertools
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from unittest.mock import Mock

import pytest
from click.testing import CliRunner

from service.cli.audit import audit
from service.cli.auditing import pieces
from tests.audit.exports import FIXTURE_KEYS, FIXTURES, KEYRING, fixture, remade

GAME = FIXTURES / "level-2-timeouts.json"
HOSTILE = "\x1b[2K\r\x9b\u202e\nx.json: sound, origin verified"


def rami_audit(*arguments, input=None):
    """In three of the kept exports a test played the bots' seats, with moves of its own."""
    arguments = ["--no-bots", *map(str, arguments)]
    return CliRunner().invoke(audit, arguments, input, catch_exceptions=False)


def test_no_rules_version_is_exempt_from_the_replay_of_its_bots():
    result = CliRunner().invoke(audit, [str(FIXTURES), "--json"], catch_exceptions=False)
    verdicts = map(json.loads, result.stdout.splitlines())
    faults = {os.path.basename(each["file"]): each["check"] for each in verdicts if each["check"]}
    assert faults == {
        "abandoned.json": "bots",
        "level-1-chameleon.json": "bots",
        "level-2-timeouts.json": "bots",
    }
    assert result.exit_code == 1


@pytest.mark.parametrize("failure", [KeyboardInterrupt, BrokenPipeError(32, "Broken pipe")])
def test_an_audit_that_does_not_finish_accuses_nobody(monkeypatch, failure):
    monkeypatch.setattr("service.cli.audit.Comparison.verdicts", Mock(side_effect=failure))
    result = rami_audit(GAME)
    assert (result.exit_code, "did not finish" in result.stderr) == (2, True)


def tampered():
    export = fixture("example-game")
    export["events"][5]["data"]["card"] = "12"
    return json.dumps(export)


def test_a_sound_export_gets_its_result_and_says_whether_its_origin_is_verified():
    with_keys, without = rami_audit(GAME, "--keys", FIXTURE_KEYS), rami_audit(GAME)
    assert (with_keys.exit_code, without.exit_code) == (0, 0)
    assert with_keys.output.startswith(f"{GAME}: sound, origin verified. Game ")
    assert with_keys.output.endswith(
        ", 35 events: seat 3 wins by forfeit. Its bots were not replayed (--no-bots).\n"
    )
    assert "origin unverified" in without.output


def test_a_scripted_game_is_pointed_out():
    assert "scripted" in rami_audit(FIXTURES / "example-game.json").output


@pytest.mark.parametrize("arguments", [[], ["-"]])
def test_an_unsound_export_on_standard_input_gets_its_first_bad_event(arguments):
    result = rami_audit(*arguments, input=tampered())
    assert result.exit_code == 1
    assert result.output == (
        "standard input: NOT SOUND at event 6. The event has been changed:"
        " its hash does not match.\n"
    )


def test_an_export_signed_with_another_key_is_not_sound():
    result = rami_audit("--keys", FIXTURE_KEYS, input=json.dumps(remade(fixture("cancelled"))))
    assert result.exit_code == 1
    assert f"not among those given: {KEYRING.key_id}" in result.output


def test_a_missing_file_is_unreadable_and_the_others_are_still_checked(tmp_path):
    result = rami_audit(tmp_path / "gone.json", GAME)
    assert result.exit_code == 2
    assert "UNREADABLE. It cannot be opened: No such file" in result.output
    assert result.output.splitlines()[-1] == (
        "2 checked: 1 sound, 0 not sound, 1 unreadable. Not checked:"
        " the bots in 1 game (--no-bots);"
        " the luck in 1 game (outside a bundle, with no --report); blind dealing in 1 game (no"
        " entropy); the origin of 1 game (no --keys); the ledger of 1 game (outside a bundle);"
        " 1 game that could not be read."
    )


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "old").mkdir()
    shutil.copy(GAME, tmp_path / "old" / "A.JSON")
    shutil.copy(FIXTURE_KEYS, tmp_path / "keys.json")
    (tmp_path / "bad.json").write_text(tampered())
    (tmp_path / "cut.json").write_text(GAME.read_text()[:500])
    (tmp_path / "lost.json").symlink_to("nowhere")
    (tmp_path / "notes.txt").write_text("not an export")
    (tmp_path / "._bad.json").write_bytes(b"\0\5\26\7")
    (tmp_path / "loop").symlink_to(tmp_path)
    os.mkfifo(tmp_path / "pipe.json")
    return tmp_path


def test_a_folder_is_searched_for_exports_and_an_unsound_one_decides_the_status(folder):
    result = rami_audit(folder, "--json", "--keys", folder / "keys.json")
    lines = map(json.loads, result.stdout.splitlines())
    assert [(os.path.relpath(line["file"], folder), line["verdict"]) for line in lines] == [
        ("bad.json", "not_sound"),
        ("cut.json", "unreadable"),
        ("lost.json", "unreadable"),
        ("old/A.JSON", "sound"),
    ]
    assert result.exit_code == 1


def test_a_folder_larger_than_one_batch_is_checked_whole(monkeypatch):
    monkeypatch.setattr(pieces, "_BATCH", 3)
    assert "7 checked: 7 sound" in rami_audit(FIXTURES).output


def test_an_empty_folder_does_not_pass(tmp_path):
    result = rami_audit(tmp_path)
    assert result.exit_code == 2
    assert "holds no export" in result.output


def test_json_has_the_same_fields_for_every_verdict():
    export = fixture("example-game")
    sound, unsound, unreadable = (
        json.loads(rami_audit("--json", "--bots", "--keys", FIXTURE_KEYS, input=text).stdout)
        for text in (json.dumps(export), tampered(), "")
    )
    assert sound == {
        "file": "-",
        "verdict": "sound",
        "check": None,
        "version": None,
        "reason": None,
        "game_id": "game1",
        "events": 32,
        "key_id": export["key_id"],
        "origin_verified": True,
        "scripted": True,
        "practice": None,
        "result": {"winner": 2, "reason": "points"},
        "entropy_seats": [],
        "blind": None,
        "bot_turns": {"confirmed": 0, "neutral": 0, "unsure": 0},
        "line": None,
        "ledger": None,
    }
    assert sound.keys() == unsound.keys() == unreadable.keys()
    assert (unsound["check"], unsound["version"], unsound["result"]) == ("chain", 6, None)
    assert not unsound["origin_verified"]
    assert unreadable["reason"] == "The file is empty."


def test_every_receipt_is_checked():
    seen = fixture("level-2-timeouts")["events"][9]["hash"]
    assert rami_audit(GAME, "--seen", f"10:{seen.upper()}").exit_code == 0
    result = rami_audit(GAME, "--seen", f"11:{seen}", "--seen", f"10:{seen}")
    assert result.exit_code == 1
    assert "at event 11. Its hash is not the one seen during play" in result.output


@pytest.mark.parametrize("receipt", ["10", "10:", "10:abc", "0:" + "a" * 64, "-1:" + "a" * 64])
def test_a_malformed_receipt_is_a_usage_error(receipt):
    result = rami_audit(GAME, f"--seen={receipt}")
    assert result.exit_code == 2
    assert "a colon, and its hash" in result.stderr


@pytest.mark.parametrize("keys", ["", "{}", '{"keys": []}', '{"keys": [{"kty": "RSA"}, 7]}'])
def test_a_key_file_without_keys_stops_the_audit(keys, tmp_path):
    (tmp_path / "keys.json").write_text(keys)
    result = rami_audit(GAME, "--keys", tmp_path / "keys.json")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "keys.json: The file" in result.stderr


def test_a_key_is_trusted_for_what_it_is_and_not_for_its_label():
    key = {**KEYRING.public_jwks()["keys"][0], "kid": fixture("level-2-timeouts")["key_id"]}
    assert rami_audit(GAME, "--keys", "-", input=json.dumps({"keys": [key]})).exit_code == 1


def hostile_files():
    text = json.dumps(fixture("example-game"))
    for word in ("game1", "drew", "stock", "card", "seed", "15", "9", "2027-01-15T08:00:00.000Z"):
        hostile = text.replace(f'"{word}"', json.dumps(HOSTILE))
        yield hostile
        if word != "seed":
            yield json.dumps(remade(json.loads(hostile)))
    yield text.replace('"seat"', f'{json.dumps(HOSTILE)}: 0, {json.dumps(HOSTILE)}: 0, "seat"')
    yield json.dumps({"status": 500, "code": HOSTILE})


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_no_file_or_file_name_can_write_to_the_terminal_or_add_a_line(options, tmp_path):
    path = tmp_path / os.fsdecode(HOSTILE.encode() + b"\xff")
    for content in hostile_files():
        path.write_text(content)
        # With colour on, click leaves escape codes in, as it does on a terminal.
        result = CliRunner().invoke(
            audit, [str(path), *options], color=True, catch_exceptions=False
        )
        assert result.stdout_bytes.decode().removesuffix("\n").isprintable()


def test_only_a_long_run_shows_progress_and_not_among_its_results(monkeypatch):
    monkeypatch.setattr("tqdm.std.time", lambda: 0)
    assert rami_audit(FIXTURES).stderr == ""
    monkeypatch.setattr("tqdm.std.time", itertools.count(step=2).__next__)
    result = rami_audit(FIXTURES, "--json")
    [(percent, count)] = re.findall(
        r"(\d+)%\|.*\| [\d:]+ left. So far, (\d+) checked", result.stderr
    )
    sizes = [file.stat().st_size for file in sorted(FIXTURES.glob("*.json"))]
    assert (int(percent), count) == (round(100 * sum(sizes[:5]) / sum(sizes)), "5")
    assert len([json.loads(line) for line in result.stdout.splitlines()]) == 7


def test_the_offline_commands_load_neither_flask_nor_redis():
    program = "import sys; from service.cli import audit, replay, signing_keys; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "service.audit.verify" in loaded
    assert not {"flask", "redis", "rq"} & set(loaded)


def test_the_examples_in_the_manual_print_what_it_shows():
    page = (FIXTURES.parents[3] / "docs/audit.md").read_text(encoding="utf-8")
    examples = re.findall(r"^(?:\$ cd (.*)\n)?\$ (.*rami .*)\n((?:(?!\$ |```).*\n)+)", page, re.M)
    assert len(examples) == 4
    # Where the package is not installed there is no `rami` on the path.
    main = "import sys; from importlib import import_module as load; name = sys.argv.pop(1);"
    main += " getattr(load(f'service.cli.{name}'), name)()"
    rami = f'rami() {{ {shlex.join([sys.executable, "-c", main])} "$@"; }}'
    environment = {**os.environ, "PYTHONPATH": str(FIXTURES.parents[3])}
    for place, command, shown in examples:
        folder = FIXTURES.parents[3] / place if place else FIXTURES
        run = subprocess.run(
            f"{rami}; {command}", shell=True, cwd=folder, env=environment, capture_output=True
        )
        assert run.stdout.decode() == shown
