"""`rami audit`: check exports, with no server."""

import json
import re
import sys
from collections import Counter
from collections.abc import Collection, Sequence

import click
import msgspec

from service.audit.export import read_export
from service.audit.reading import Unreadable
from service.audit.verify import Receipt, verify_export
from service.cli import export_files
from service.cli.progress import Progress
from service.cli.verdicts import EXIT_CODES, Kind, Verdict


def _receipt(text: str) -> Receipt:
    if not (match := re.fullmatch(r"([1-9][0-9]{0,8}):([0-9a-f]{64})", text.strip().lower())):
        raise click.BadParameter("Give an event's version, a colon, and its hash of 64 hex digits.")
    return Receipt(int(match[1]), match[2])


def _entropy(text: str) -> str:
    if not re.fullmatch("[0-9a-f]{64}", entropy := text.strip().lower()):
        raise click.BadParameter("Give the 64 hex digits that you sent when you were ready.")
    return entropy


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
    "--json", "as_json", is_flag=True, help="Print one JSON object a line, for each file."
)
def audit(
    paths: Sequence[str],
    keys_path: str | None,
    receipts: Sequence[Receipt],
    entropy: str | None,
    as_json: bool,
) -> None:
    """Check that exported games were played by the rules.

    Each FILE is an export, a folder of them, or - for standard input. The exit status is 0 if all
    are sound, 1 if any is not sound, and otherwise 2 if any is unreadable.
    """
    if not paths and sys.stdin.isatty():
        raise click.UsageError("Give an export, a folder of them, or - for standard input.")
    trusted = export_files.trusted_keys(keys_path)
    counts, progress = Counter[Kind](), Progress()
    for path, fault in export_files.find(paths or [export_files.STANDARD_INPUT], keys_path):
        verdict = (
            Verdict.unreadable(path, fault) if fault else _judge(path, trusted, receipts, entropy)
        )
        counts[verdict.verdict] += 1
        progress.clear()
        click.echo(json.dumps(msgspec.to_builtins(verdict)) if as_json else str(verdict))
        progress.show(f"So far, {_tally(counts)}")
    progress.clear()
    if counts.total() > 1 and not as_json:
        click.echo(_tally(counts))
    sys.exit(next(code for kind, code in EXIT_CODES.items() if counts[kind]))


def _judge(
    path: str, trusted: Collection[str] | None, receipts: Sequence[Receipt], entropy: str | None
) -> Verdict:
    try:
        export = export_files.read(path, read_export)
    except Unreadable as error:
        return Verdict.unreadable(path, error)
    return Verdict.of(path, export, verify_export(export, trusted, receipts, entropy))


def _tally(counts: Counter[Kind]) -> str:
    return (
        f"{counts.total():,} checked: {counts['sound']:,} sound,"
        f" {counts['not_sound']:,} not sound, {counts['unreadable']:,} unreadable."
    )
