import bz2
import gzip
import io
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from service import game as g
from service.audit import reading
from service.audit.export import parse_export
from service.audit.reading import Unreadable, read_text
from service.audit.verify import verify_export
from service.game.rounds import MAX_STALEMATES_IN_A_ROW
from service.game.seating import MAX_EVENTS_BEFORE_THE_DEAL
from service.game.setup import POINTS_TO_WIN
from service.game.turns import MAX_HINTS
from tests.audit.exports import export_of, fixture
from tests.audit.tampering import seeded
from tests.game.tables import Table

EXPORT = fixture("example-game")
TEXT = json.dumps(EXPORT)


def read(content):
    file = io.BytesIO(content.encode() if isinstance(content, str) else content)
    return parse_export(read_text(file))


def changed(**fields):
    return json.dumps({**EXPORT, **fields})


def as_windows_saves(export):
    return json.dumps(export, indent=4).replace("\n", "\r\n").encode("utf-16")


SAME_EXPORT = {
    "pretty": json.dumps(EXPORT, indent="\t") + "\n\n",
    "keys reordered": json.dumps(EXPORT, sort_keys=True),
    "CRLF": json.dumps(EXPORT, indent=2).replace("\n", "\r\n"),
    "BOM": TEXT.encode("utf-8-sig"),
    "two BOMs": ("\ufeff" + TEXT).encode("utf-8-sig"),
    "PowerShell": as_windows_saves(EXPORT),
    "UTF-16 without a BOM": TEXT.encode("utf-16-le"),
    "UTF-16 big-endian": ("\ufeff" + TEXT).encode("utf-16-be"),
    "UTF-32": TEXT.encode("utf-32"),
    "gzipped": gzip.compress(TEXT.encode()),
    "escapes": TEXT.replace("C", "\\u0043"),
    "whole numbers as floats": re.sub(r'(": \d+)', r"\1.0", TEXT),
}


@pytest.mark.parametrize("form", SAME_EXPORT)
def test_an_export_reads_the_same_however_it_was_saved(form):
    assert read(SAME_EXPORT[form]) == read(TEXT)


UNREADABLE = [
    ("is empty", " \n"),
    ("is not JSON", "seat,card\n0,7\n"),
    ("is HTML", "<!doctype html><title>502</title>"),
    ("is compressed", bz2.compress(TEXT.encode())),
    ("is not text", b"\x89PNG\r\n\x1a\n\xff"),
    ("not valid JSON at line 1, column 14", TEXT.replace(", ", ",, ", 1)),
    ("goes on after its JSON ends, at line 2", f"{TEXT}\n{TEXT}"),
    ("not a Rami export", '{"name": "left-pad", "format": 7, "size": 1.5}'),
    ("not a Rami export", json.dumps(EXPORT["events"])),
    ("error from the server: game_not_over", '{"status": 409, "code": "game_not_over"}'),
    ("a set of keys", '{"keys": []}'),
    ("format 2, newer than 1. Upgrade", '{"format": 2, "game_id": "g", "odds": 0.5}'),
    ("rules version 4, newer", TEXT.replace('"rules_version": 1', '"rules_version": 4')),
    ('format is "1"', changed(format="1")),
    ("format is true", changed(format=True)),
    ("lacks its signature", changed(signature=None)),
    ('"winner" has been added', changed(winner=0)),
    ("seed is not 64 lowercase hex digits", changed(seed="abc")),
    ("key_id is not 64", changed(key_id=7)),
    ("game_id is not a string", changed(game_id=7)),
    ("events are not a list", changed(events={})),
    ("not valid Unicode", changed(game_id="\ud800")),
    ("not valid Unicode", changed(events=[{"\ud800": 1}])),
    ('"winner" appears twice', TEXT.replace('"winner": 2', '"winner": 0, "winner": 2')),
    ("more than 16 levels deep", changed(events=json.loads("[" * 16 + "]" * 16))),
    ("more than 16 levels deep", "[" * 200_000),
    ("over 3,000,000 values", "[" + "[]," * 1_500_000 + "[]]"),
]


@pytest.mark.parametrize(("cause", "content"), UNREADABLE, ids=[cause for cause, _ in UNREADABLE])
def test_an_unreadable_file_gets_its_cause(cause, content):
    with pytest.raises(Unreadable, match=re.escape(cause)):
        read(content)


@pytest.mark.parametrize(
    "number",
    [
        *("2.5", "2.0000000000000000001", "NaN", "-Infinity", "9007199254740992"),
        *("1e999999999", "1e-999999999", "1e" + "9" * 30),
        pytest.param("9" * 100_000, id="very long"),
    ],
)
def test_a_number_that_programs_could_read_differently_is_refused(number):
    with pytest.raises(Unreadable, match="only small whole numbers") as error:
        read(TEXT.replace('"winner": 2', f'"winner": {number}'))
    assert len(str(error.value)) < 400


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_cut_anywhere_is_called_truncated(encoding):
    whole = json.dumps(fixture("cancelled"), indent=1).encode(encoding)
    for length in range(3, len(whole)):
        with pytest.raises(Unreadable, match="truncated"):
            read(whole[:length])


@seeded
@given(st.integers(0, len(TEXT)), st.integers(0, 3), st.binary(max_size=3))
def test_damaged_bytes_never_crash_the_audit_or_change_a_sound_export(place, lost, noise):
    try:
        export = read(TEXT[:place].encode() + noise + TEXT[place + lost :].encode())
    except Unreadable:
        return
    assert verify_export(export).finding or export == read(TEXT)


def test_an_oversized_file_is_refused_without_being_read(tmp_path):
    with open(tmp_path / "huge.json", "w+b") as file:
        file.truncate(reading.MAX_BYTES + 1)
        file.read = file.readinto = None
        with pytest.raises(Unreadable, match="over 256 MiB"):
            read_text(file)


def test_an_endless_pipe_is_refused_at_the_limit(monkeypatch):
    class Endless(io.RawIOBase):
        def readable(self):
            return True

        def readinto(self, buffer):
            buffer[:] = b" " * len(buffer)
            return len(buffer)

    monkeypatch.setattr(reading, "MAX_BYTES", 3 * 2**20)
    with pytest.raises(Unreadable, match="over 3 MiB"):
        read_text(Endless())


@pytest.mark.parametrize("level", g.LEVELS.values(), ids=g.LEVELS)
def test_the_limits_are_above_the_longest_legal_game(level):
    players = level.max_players
    table = Table.dealt(level=level.number, players=players, declare="manual")
    # The fullest round: 200 turns, each from the stock, and two timeouts in every three.
    while table.game.round.number == 1:
        away = table.game.seats[table.seat].timeouts_in_a_row < 2
        table.time_out() if away else table.pass_turns()
    export = export_of(table)
    # Everyone but the winner stops one point short, and two stalemates come before each point.
    rounds = (players * (POINTS_TO_WIN[-1] - 1) + 1) * MAX_STALEMATES_IN_A_ROW
    # The wait for players and a script are each shorter than such a round.
    assert len(table.log) > MAX_EVENTS_BEFORE_THE_DEAL
    longest = rounds + 2 + players * MAX_HINTS / len(table.log)
    assert longest * len(table.log) < 132_000
    assert longest * sum(map(json.dumps(export).count, ",[{")) < reading.MAX_VALUES / 1.5
    assert (
        longest * len(json.dumps(export, indent=0).replace("\n", "\r\n")) < reading.MAX_CHARACTERS
    )
    assert longest * len(as_windows_saves(export)) < reading.MAX_BYTES / 2


def test_a_null_under_a_name_that_no_event_has_is_a_change():
    changed = TEXT.replace('"difficulty"', '"the other child cheated"', 1)

    assert verify_export(read(changed)).finding
