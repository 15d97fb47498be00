"""`rami audit`: check exports and bundles, with no server."""

import json
import os
import re
import sqlite3
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from concurrent.futures import BrokenExecutor
from pathlib import Path

import click
import msgspec

from service.audit.checkpoint import Checkpoint, read_checkpoint
from service.audit.quoting import printable
from service.audit.reading import Unreadable
from service.audit.report import Tally, render_report
from service.audit.report.conclusions import conclude
from service.audit.verify import Receipt
from service.cli import export_files
from service.cli.auditing.all_cores import judge_all
from service.cli.auditing.compare import compare
from service.cli.auditing.judge import Checks
from service.cli.auditing.pieces import pieces_of
from service.cli.progress import Progress
from service.cli.verdicts import EXIT_CODES, Kind, Verdict, bot_turns_text


class _CannotFinish(click.ClickException):
    #: Status 1 would say that a game is not sound.
    exit_code = EXIT_CODES["unreadable"]


def _receipt(text: str) -> Receipt:
    if not (match := re.fullmatch(r"([1-9][0-9]{0,8}):([0-9a-f]{64})", text.strip().lower())):
        raise click.BadParameter("Give an event's version, a colon, and its hash of 64 hex digits.")
    return Receipt(int(match[1]), match[2])


def _entropy(text: str) -> str:
    if not re.fullmatch("[0-9a-f]{64}", entropy := text.strip().lower()):
        raise click.BadParameter("Give the 64 hex digits that you sent when you were ready.")
    return entropy


def _checkpoint(path: str) -> tuple[str, Checkpoint]:
    try:
        return path, export_files.read(path, read_checkpoint)
    except Unreadable as error:
        raise click.BadParameter(f"{printable(path)}: {error}") from None


def _report_path(text: str) -> Path:
    """Checked before a long audit. The suffix keeps a slip from overwriting an export."""
    if (path := Path(text)).suffix.lower() not in (".html", ".htm"):
        raise click.BadParameter("Give a name that ends in .html.")
    if os.path.isdir(path) or not os.access(path if os.path.exists(path) else path.parent, os.W_OK):
        raise click.BadParameter(f"{printable(text)} cannot be written.")
    return path


@click.command()
@click.argument("paths", metavar="FILE...", nargs=-1)
@export_files.keys_option
@click.option(
    "--seen",
    "receipts",
    type=_receipt,
    multiple=True,
    metavar="VERSION:HASH",
    help="A hash seen during play, which the export must hold. May be repeated.",
)
@click.option(
    "--entropy",
    type=_entropy,
    metavar="HEX",
    help="The entropy that you sent. With an earlier --seen, it shows that the deal was blind.",
)
@click.option(
    "--checkpoint",
    "kept",
    type=_checkpoint,
    multiple=True,
    metavar="FILE",
    help="A checkpoint kept from earlier, which the bundles must agree with. May be repeated.",
)
@click.option("--bots", is_flag=True, help="Replay every bot turn from what its seat could see.")
@click.option(
    "--report", type=_report_path, metavar="FILE.html", help="Write a page that a parent can read."
)
@click.option("--json", "as_json", is_flag=True, help="Print each verdict as a line of JSON.")
def audit(
    paths: Sequence[str],
    keys_path: str | None,
    receipts: Sequence[Receipt],
    entropy: str | None,
    kept: Sequence[tuple[str, Checkpoint]],
    bots: bool,
    report: Path | None,
    as_json: bool,
) -> None:
    """Check that games were played by the rules, and that none was dropped or played again.

    Each FILE is an export, a bundle, a folder of them, or - for standard input. The exit status is
    0 if all are sound, 1 if any is not sound, and otherwise 2 if any could not be judged.
    """
    if not paths and sys.stdin.isatty():
        raise click.UsageError("Give an export, a bundle, a folder, or - for standard input.")
    trusted, total = export_files.trusted_keys(keys_path), Tally()
    options_files = [*filter(None, [keys_path]), *(path for path, _ in kept)]
    files = export_files.find(paths or [export_files.STANDARD_INPUT], but=options_files)
    judged = judge_all(Checks(trusted, receipts, entropy, bots, bool(report)), pieces_of(files))
    try:
        counts = _print(compare(judged, kept, trusted, total), as_json)
    except (BrokenExecutor, MemoryError):
        raise _CannotFinish(
            "The audit ran out of memory, or one of its processes was killed."
        ) from None
    except sqlite3.Error as error:
        raise _CannotFinish(f"The audit's temporary file failed: {error}. Set TMPDIR.") from None
    if report:
        _write_report(report, total)
    sys.exit(next(code for kind, code in EXIT_CODES.items() if counts[kind]))


def _print(verdicts: Iterable[Verdict], as_json: bool) -> Counter[Kind]:
    counts, bot_turns, progress = Counter[Kind](), Counter[str](), Progress()
    for verdict in verdicts:
        counts[verdict.verdict] += 1
        bot_turns.update(verdict.bot_turns)
        progress.clear()
        click.echo(json.dumps(msgspec.to_builtins(verdict)) if as_json else str(verdict))
        progress.show(f"So far, {_summary(counts)}")
    progress.clear()
    if counts.total() > 1 and not as_json:
        click.echo(_summary(counts) + (f" {bot_turns_text(bot_turns)}" if bot_turns else ""))
    return counts


def _summary(counts: Counter[Kind]) -> str:
    not_covered = f", {counts['not_covered']:,} not covered" if counts["not_covered"] else ""
    return (
        f"{counts.total():,} checked: {counts['sound']:,} sound,"
        f" {counts['not_sound']:,} not sound, {counts['unreadable']:,} unreadable{not_covered}."
    )


def _write_report(path: Path, total: Tally) -> None:
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    try:
        path.write_text(render_report(total, "fr" if locale.startswith("fr") else "en"), "utf-8")
    except OSError as error:
        raise _CannotFinish(f"Cannot write {printable(str(path))}: {error.strerror}.") from None
    warning = " It finds the deals unlikely to be chance." if conclude(total).flagged else ""
    click.echo(f"The report is in {printable(str(path))}.{warning}", err=True)
