"""`rami audit`: check exports and bundles, with no server."""

import json
import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path

import click
import msgspec

from service.audit.checkpoint import Checkpoint, read_checkpoint
from service.audit.quoting import printable
from service.audit.report import Tally, render_report
from service.audit.report.conclusions import conclude
from service.audit.verify import Receipt
from service.cli import export_files
from service.cli.auditing.all_cores import judge_all
from service.cli.auditing.compare import Comparison
from service.cli.auditing.judge import Checks
from service.cli.auditing.pieces import bytes_in, pieces_of
from service.cli.auditing.summary import Summary


def _receipt(text: str) -> Receipt:
    if not (match := re.fullmatch(r"([1-9][0-9]{0,8}):([0-9a-f]{64})", text.strip().lower())):
        raise click.BadParameter("Give an event's version, a colon, and its hash of 64 hex digits.")
    return Receipt(int(match[1]), match[2])


def _entropy(text: str) -> str:
    if not re.fullmatch("[0-9a-f]{64}", entropy := text.strip().lower()):
        raise click.BadParameter("Give the 64 hex digits that you sent when you were ready.")
    return entropy


def _report_path(text: str) -> Path:
    """Checked before a long audit. The suffix keeps a slip from overwriting an export."""
    if (path := Path(text)).suffix.lower() not in (".html", ".htm"):
        raise click.BadParameter("Give a name that ends in .html.")
    if os.path.isdir(path) or not os.access(path if os.path.exists(path) else path.parent, os.W_OK):
        raise click.BadParameter(f"{printable(text)} cannot be written.")
    return path


@click.command()
@export_files.files_argument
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
    type=export_files.file_of(read_checkpoint),
    multiple=True,
    help="A checkpoint kept from earlier, which the bundles must agree with. May be repeated.",
)
@export_files.bots_option
@click.option(
    "--report", type=_report_path, metavar="FILE.html", help="Write a page that a parent can read."
)
@click.option("--json", "as_json", is_flag=True, help="Print each verdict as a line of JSON.")
def audit(
    paths: Sequence[str],
    keys: tuple[str, frozenset[str]] | None,
    receipts: Sequence[Receipt],
    entropy: str | None,
    kept: Sequence[tuple[str, Checkpoint]],
    bots: bool,
    report: Path | None,
    as_json: bool,
) -> None:
    """Check that games were played by the rules, and that none was dropped or played again.

    Each FILE is an export, a bundle, a player's data, a folder of them, or - for standard input.
    The exit status is 1 if any is not sound; else 3 if the deals are unlikely to be chance; else 2
    if any could not be judged; else 0. The last line says what was not checked.
    """
    trusted = keys[1] if keys else None
    comparison, summary = Comparison(trusted), Summary(bytes_in(paths))
    total = comparison.total
    options_files = [given[0] for given in (keys, *kept) if given]
    pieces = pieces_of(paths, options_files, comparison.given_up)
    judged = summary.metering(judge_all(Checks(trusted, receipts, entropy, bots), pieces))
    with summary.to_the_end():
        for verdict in summary.counting(comparison.verdicts(judged, kept)):
            click.echo(json.dumps(msgspec.to_builtins(verdict)) if as_json else str(verdict))
        summary.luck = conclude(total if report else comparison.unpicked)
        if report:
            _write_report(report, total)
    # A single game's verdict already says all that there is to say.
    if summary.counts.total() != 1 or total.ledger_entries or summary.luck.flagged:
        click.echo(summary.last_line(total), err=as_json)
    sys.exit(summary.exit_status)


def _write_report(path: Path, total: Tally) -> None:
    path.write_text(render_report(total), "utf-8")
    click.echo(f"The report is in {printable(str(path))}.", err=True)
