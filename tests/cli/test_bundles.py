"""`rami audit` on bundles and checkpoints: honest, damaged and dishonest."""

import gzip
import io
import itertools
import json
import re
import tracemalloc
from functools import cache
from itertools import chain, cycle, islice

import pytest

from benchmarks.arena.operators import Portal
from service.audit import bundle, reading
from service.audit.keyring import Keyring
from service.cli.auditing import all_cores, pieces, useless_lines
from service.cli.auditing.judge import Checks
from service.cli.auditing.pieces import Piece
from tests.audit.bundles import Books, as_text
from tests.audit.exports import KEYRING, make_export, signed
from tests.audit.second_ledger_verifier import hash_of, verify_bundle
from tests.cli.auditor import Auditor
from tests.game.tables import START


@cache
def games(name="honest", count=5):
    played = islice(Portal().honest_games(name), count)
    return [make_export(log[0].event.game_id, seed, log, KEYRING) for seed, log in played]


@pytest.fixture
def audit(tmp_path):
    return Auditor(tmp_path)


@pytest.fixture
def books():
    return Books(games())


def test_an_honest_bundle_gets_a_verdict_for_each_game_and_one_for_its_ledger(audit, books):
    kept = books.checkpoint(3)
    status, text = audit(books.bundle(), kept=[kept])
    *lines, ledger, checkpoint, summary = text.splitlines()
    assert [line.partition(",")[0] for line in lines] == [f"1:{n}: sound" for n in range(2, 7)]
    assert ledger.endswith("portal acme is unbroken from size 0 to 5, of 5: 5 ended.")
    assert checkpoint.endswith("agrees with 1 at size 3.")
    assert status == 0
    assert summary == (
        "7 checked: 7 sound, 0 not sound, 0 unreadable."
        " Bot turns: 7 confirmed, 0 neutral, 0 unsure."
        " Not checked: the luck in 5 games (too few shuffled deals);"
        " blind dealing in 5 games (no entropy)."
    )
    verify_bundle(books.bundle(), [kept])


SAVED = {
    "gzipped": lambda text: gzip.compress(text.encode()),
    "by PowerShell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "with a byte order mark": lambda text: text.encode("utf-8-sig"),
    "with no last line break": lambda text: text.rstrip().encode(),
    "with Python's times": lambda text: text.replace('.000Z"', '+00:00"').encode(),
    "with nulls dropped": lambda text: re.sub(r', "\w+": null', "", text).encode(),
    "on an old Mac": lambda text: text.replace("\n", "\r").encode(),
    "with empty lines at the end": lambda text: text.encode() + b"\n\n",
}


@pytest.mark.parametrize("how", SAVED)
def test_a_bundle_reads_the_same_however_it_was_saved(audit, books, how):
    text = as_text(books.bundle())
    assert audit(input=SAVED[how](text)) == audit(input=text)
    assert audit(SAVED[how](text)).status == 0


def test_empty_lines_before_and_between_a_bundles_lines_make_no_difference(audit, books):
    spaced = audit("\n" + as_text(books.bundle()).replace("\n", "\n \n"))
    assert (spaced.status, spaced.last_line) == (0, audit(books.bundle()).last_line)


@pytest.mark.parametrize(
    ("lay_out", "cure"),
    [
        (lambda lines: "\n".join(json.dumps(line, indent=2) for line in lines), "jq -c ."),
        (lambda lines: "".join(map(json.dumps, lines)), "jq -c ."),
        (lambda lines: json.dumps(lines, indent=4), "jq -c '.[]'"),
    ],
)
def test_a_bundle_that_was_laid_out_again_is_told_how_to_put_it_back(audit, books, lay_out, cure):
    status, text = audit(lay_out(books.bundle()))
    assert (status, "has one game on each line" in text) == (2, True)
    assert text.endswith(f"{cure}\n")


def test_a_client_that_rounds_a_ledgers_times_accuses_nobody(audit):
    books = Books(games(), now=START + 250)
    status, text = audit(as_text(books.bundle()).replace('.250Z"', '+00:00"'))
    assert (status, "rounded the checkpoint's time" in text) == (2, True)


def test_a_folder_is_searched_for_bundles_under_any_of_their_usual_names(audit, books, tmp_path):
    (tmp_path / "months").mkdir()
    for name in ("a.jsonl.gz", "b.ndjson.gz", "c.JSON.GZ", "notes.tar.gz"):
        (tmp_path / "months" / name).write_bytes(gzip.compress(as_text(books.bundle()).encode()))
    assert audit(options=[tmp_path / "months"]).last_line.startswith("18 checked: 18 sound")


USELESS = {
    "empty": lambda lines: "\n",
    "damaged": lambda lines: "x\n",
    "long": lambda lines: " " * 200_000 + "\n",
    "one checkpoint": lambda lines: as_text(lines[:1]),
    "one game": lambda lines: as_text(lines[1:2]),
    "one missing game": lambda lines: as_text([lines[1] | {"export": None}]),
    "one whole bundle": as_text,
}


@pytest.mark.parametrize("kind", USELESS)
def test_a_bundle_that_never_ends_is_given_up_and_the_next_file_is_read(audit, kind, monkeypatch):
    monkeypatch.setattr(useless_lines, "MOST_IN_A_ROW", 20)
    lines, read = Books(games()[:1]).bundle(), itertools.count()
    endless = cycle(USELESS[kind](lines).splitlines(keepends=True))
    useless = (line for _, line in zip(read, endless, strict=True))
    contents = iter(
        [
            bundle.Lines(
                chain([as_text(lines[:1])] * (kind != "one whole bundle"), useless),
                are_a_bundle=True,
            )
        ]
    )
    monkeypatch.setattr(pieces, "lines_or_text", lambda text: next(contents, None) or text.read())
    status, text = audit("endless", games()[1])
    assert (status in (1, 2), text.count("The rest of the file was not read")) == (True, 1)
    assert "2: sound" in text
    assert len(text.splitlines()) < 40
    assert next(read) < 1000


def test_a_long_bundle_is_never_given_up_while_its_lines_are_of_use(audit, monkeypatch):
    monkeypatch.setattr(useless_lines, "MOST_IN_A_ROW", 3)
    books = Books(games(count=12))
    for sequence in range(1, 9):
        books.delete(sequence)
    joined = as_text(books.bundle() + books.bundle(8))
    assert audit(joined, joined).status == 0
    assert audit(as_text(books.bundle()).replace("\n", "\n\n")).status == 0


def test_a_bundle_is_read_from_a_pipe(books):
    class Pipe(io.BytesIO):
        def seekable(self):
            return False

    text = as_text(books.bundle())
    with reading.as_text(Pipe(gzip.compress(text.encode()))) as pipe:
        assert list(bundle.lines_or_text(pipe).each) == text.splitlines(keepends=True)
    with reading.as_text(Pipe(b"x" * 20_000)) as pipe:
        assert bundle.lines_or_text(pipe) == "x" * 20_000


def test_an_empty_ledger_is_sound(audit):
    assert audit(Books().bundle(), kept=[Books().checkpoint()]).status == 0


def test_bundles_that_overlap_or_are_joined_in_one_file_are_sound(audit, books):
    assert audit(books.bundle(0, 3), books.bundle(2), books.bundle(3, 4)).status == 0
    assert audit(books.bundle(0, 2) + books.bundle(3)).status == 0


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_bundle_cut_anywhere_is_cut_off_and_never_dishonest(audit, pack):
    books = Books(games()[:2])
    kept, text = books.checkpoint(), as_text(books.bundle()).encode()
    whole, ends = pack(text), [n + 1 for n, byte in enumerate(text[:-1]) if byte == ord("\n")]
    for length in [*range(5, len(whole) - 1, len(whole) // 40), len(whole) - 2, *ends]:
        if length < len(whole):
            status, said = audit(whole[:length], kept=[kept])
            assert status == 2, said
            assert "cut off" in said or (length < ends[0] and "truncated" in said)


def test_a_damaged_line_leaves_the_ledger_unjudged_and_the_other_games_checked(audit, books):
    lines = as_text(books.bundle()).splitlines(keepends=True)
    lines[2] = lines[2][:200] + "\n"
    status, text = audit("".join(lines))
    assert "1:3: UNREADABLE. This line is damaged." in text
    assert (status, text.count(": sound")) == (2, 4)


def rechained(lines):
    """With every hash and the last checkpoint made again, as only the server could."""
    first, *entries, last = lines
    previous = first["hash"]
    for sequence, entry in enumerate(entries, start=1):
        entry["sequence"] = sequence
        entry["hash"] = previous = hash_of(entry, previous)
    size = len(entries)
    return [first, *entries, signed({**last, "size": size, "ledger_size": size, "hash": previous})]


def changed(lines, number, **fields):
    return [*lines[:number], lines[number] | fields, *lines[number + 1 :]]


DISHONEST = [
    ("Entry 3 stands where entry 2 should", lambda lines: lines[:2] + lines[3:]),
    ("stop at 4, are not the 5", lambda lines: lines[:5] + lines[6:]),
    ("stop at 0, are not the 5", lambda lines: [lines[0], lines[-1]]),
    (
        "Entry 2 has been changed",
        lambda lines: changed(lines, 2, recorded_at=lines[1]["recorded_at"]),
    ),
    ("checkpoint was changed after", lambda lines: changed(lines, 6, epoch=2)),
    ("no possible ledger", lambda lines: [signed(lines[0] | {"hash": "0" * 64}), *lines[1:]]),
    ("records no deletion", lambda lines: changed(lines, 2, export=None)),
    ("entry 4 does not record", lambda lines: changed(lines, 2, export=None, deleted_by=4)),
    ("entry 6 does not record", lambda lines: changed(lines, 2, export=None, deleted_by=6)),
    ("as entry 2 of the ledger", lambda lines: changed(lines, 2, export=games("again")[1])),
    ("as entry 2 of the ledger", lambda lines: changed(lines, 2, export=lines[1]["export"])),
    ("game1 is entered twice", lambda lines: rechained([*lines[:3], dict(lines[2]), *lines[3:]])),
    ("is dated before", lambda lines: rechained([lines[0], lines[2], lines[1], *lines[3:]])),
]


@pytest.mark.parametrize(("reason", "tamper"), DISHONEST, ids=[reason for reason, _ in DISHONEST])
def test_both_verifiers_refuse_a_bundle_that_was_tampered_with(audit, books, reason, tamper):
    lines = tamper(books.bundle())
    status, text = audit(lines)
    assert (status, reason in text) == (1, True), text
    with pytest.raises(AssertionError):
        verify_bundle(lines)


def test_a_bundle_signed_by_a_stranger_is_not_sound(audit):
    status, text = audit(Books(games(), keyring=Keyring.generate()).bundle())
    assert (status, "checkpoint is signed by a key that is not among" in text) == (1, True)


def test_deletions_are_counted_by_their_cause(audit, books):
    for sequence, cause in [(1, "retention"), (2, "retention"), (4, "portal")]:
        books.delete(sequence, cause)
    status, text = audit(books.bundle())
    assert "5 ended, 1 deleted by the portal, 2 deleted under retention." in text
    assert (status, text.count("Game game")) == (0, 2)
    assert audit(books.bundle(), options=["--json"]).verdicts[-1]["ledger"] == {
        "portal_id": "acme",
        "epoch": 1,
        "size": 8,
        "after": 0,
        "ended": 5,
        "deleted": {"retention": 2, "portal": 1},
        "deleted_later": 0,
    }
    verify_bundle(books.bundle())


def test_a_deletion_after_the_bundles_end_is_the_servers_word_until_a_later_bundle_shows_it(
    audit, books
):
    books.delete(2)
    month = books.bundle(0, 5)
    status, text = audit(month)
    assert (status, "says that it deleted 1 of these games later" in text) == (0, True)
    assert "later" not in audit(month, books.bundle(5)).text
    verify_bundle(month)
    assert audit(changed(month, 3, export=None, deleted_by=6), books.bundle(5)).status == 1


@pytest.mark.parametrize(
    "rewritten",
    [
        pytest.param(lambda: games()[1:] + games("later", 7)[5:], id="removed, and more played"),
        pytest.param(lambda: games()[1:], id="removed"),
        pytest.param(lambda: games()[:-1], id="the last removed"),
        pytest.param(lambda: [games("again")[0], *games()[1:]], id="played again"),
    ],
)
def test_only_a_kept_checkpoint_catches_a_ledger_that_was_made_again(audit, books, rewritten):
    kept, forked = books.checkpoint(), Books(rewritten())
    forked.now, forked.epoch = books.now + 10_000, 2
    assert audit(forked.bundle()).status == 0
    status, text = audit(forked.bundle(), kept=[kept])
    assert status == 1
    assert "NOT SOUND. The ledger has forked" in text
    assert "Its epoch went from 1 to 2." in text
    with pytest.raises(AssertionError):
        verify_bundle(forked.bundle(), [kept])


def test_an_old_bundle_catches_a_fork_as_a_checkpoint_does(audit, books):
    forked = Books(games()[1:] + games("later", 7)[5:], now=books.now)
    assert "has forked: up to entry 5" in audit(books.bundle(), forked.bundle(5)).text


def test_a_checkpoint_outside_the_run_is_not_covered_and_no_fault(audit, books):
    early, month = books.checkpoint(1), books.bundle(2, 4)
    books.enter(games("later", 6)[5])
    for kept in (early, books.checkpoint(), Books(games()[:3], portal_id="other").checkpoint()):
        status, text = audit(month, kept=[kept])
        assert (status, ": not covered. " in text) == (2, True)


def test_a_forged_checkpoint_accuses_no_bundle(audit, books):
    lines = books.bundle()
    forged = {**books.checkpoint(), "ledger_size": 1, "size": 1}
    *_, ledger, checkpoint = audit(lines, kept=[forged], options=["--json"]).verdicts
    assert (ledger["verdict"], checkpoint["check"]) == ("sound", "signature")
    assert not checkpoint["origin_verified"]


def test_a_checkpoint_saved_through_a_generated_client_still_counts(audit, books):
    kept = books.checkpoint()
    kept["signed_at"] = kept["signed_at"].replace(".000Z", "+00:00")
    assert audit(books.bundle(), kept=[kept]).status == 0


@pytest.mark.parametrize(
    ("kept", "reason"),
    [
        ({"keys": []}, "not a checkpoint"),
        ({"type": "checkpoint", "format": 2}, "Upgrade Rami"),
        ({**Books().checkpoint(), "size": -1}, "malformed"),
        ({**Books().checkpoint(), "size": 0.5}, "holds the number 0.5"),
    ],
)
def test_a_file_that_is_no_checkpoint_stops_the_audit(audit, books, kept, reason):
    status, text = audit(books.bundle(), kept=[kept])
    assert (status, reason in text) == (2, True)


def test_two_different_exports_of_one_game_are_reported_together(audit, books):
    first, again = games()[0], games("again")[0]
    assert audit(first, signed(first), books.bundle()).status == 0
    status, text = audit(first, again)
    assert "two different games with the id game0: one in 4, and one in 5." in text
    assert status == 1


def test_a_kept_export_is_held_against_the_entry_of_a_deleted_game(audit, books):
    books.delete(1)
    assert audit(games()[0], books.bundle()).status == 0
    assert audit(games("again")[0], books.bundle()).status == 1
    assert audit(books.bundle(), games("again")[0]).status == 1


def test_the_report_counts_a_game_that_is_given_twice_once(audit, books, tmp_path, monkeypatch):
    totals = []
    monkeypatch.setattr("service.cli.audit.render_report", lambda t: totals.append(t) or "")
    books.delete(5)
    kept, cut = books.checkpoint(), books.bundle(0, 0)[:1] + books.bundle()[1:2]
    audit(
        games()[0], books.bundle(), cut, "", kept=[kept], options=["--report", tmp_path / "r.html"]
    )
    [total] = totals
    assert total.games == {"passed": 4, "deleted": 1, "unreadable": 1}
    assert (total.deleted, total.checkpoints, total.cut_off, total.faults) == (1, 1, 1, [])
    audit(books.bundle(0, 5), options=["--report", tmp_path / "r.html"])
    assert totals[1].deleted == 1


@pytest.mark.parametrize("name", ["game.json", "nowhere/report.html"])
def test_a_report_that_cannot_be_written_stops_the_audit_at_once(audit, tmp_path, name):
    status, text = audit(games()[0], options=["--report", tmp_path / name])
    assert (status, "--report" in text) == (2, True)


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(all_cores, "_BATCH_SIZE", 5000)
    monkeypatch.setattr("service.runtime.all_cores.CORES", 2)


def test_several_processes_give_the_verdicts_of_one_in_their_order(audit, request, tmp_path):
    text = as_text(changed(Books(games(count=30)).bundle(), 20, export=None))[:-9]
    options = ["--report", tmp_path / "report.html"]
    alone, page = audit(input=text, options=options), (tmp_path / "report.html").read_text()
    request.getfixturevalue("small_batches")
    assert audit(input=text, options=options) == alone
    assert (tmp_path / "report.html").read_text() == page
    assert "29 sound, 1 not sound, 1 unreadable. Bot turns: " in alone.text


@pytest.mark.usefixtures("small_batches")
def test_only_a_few_batches_are_read_ahead_of_their_verdicts():
    text, read = json.dumps(games()[0]), []
    given = (read.append(n) or Piece("-", None, text) for n in range(1000))
    judged = all_cores.judge_all(Checks(), given)
    assert len(list(islice(judged, 20))) == 20
    judged.close()
    assert 20 < len(read) < 40


def test_a_line_that_unpacks_without_end_is_refused_in_bounded_memory(audit, books, monkeypatch):
    monkeypatch.setattr(bundle, "MAX_CHARACTERS", 100_000)
    packed = gzip.compress(as_text(books.bundle()[:2]).encode() + b"[" * 20_000_000, 1)
    tracemalloc.start()
    status, text = audit(packed)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (status, "1:3: UNREADABLE. A line is too long." in text) == (2, True)
    assert peak < 5_000_000
