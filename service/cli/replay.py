"""`rami replay`: tell an exported game, with no server."""

import sys

import click

from service.audit.export import read_export
from service.audit.reading import Unreadable
from service.audit.story import tell
from service.audit.verify import verify_export
from service.cli import export_files
from service.cli.verdicts import EXIT_CODES, Verdict


@click.command()
@click.argument("path", metavar="FILE")
@export_files.keys_option
@export_files.bots_option
def replay(path: str, keys: tuple[str, frozenset[str]] | None, bots: bool) -> None:
    """Tell an exported game turn by turn, with all hands shown.

    FILE is an export, or - for standard input. The game is audited first, and told only as far as
    its first bad event. The exit status is 0 if it is sound, 1 if not, and otherwise 2.
    """
    try:
        with export_files.opened(path) as file:
            export = read_export(file)
        audit = verify_export(export, keys[1] if keys else None, replays_bots=bots)
    except Unreadable as error:
        click.echo(str(Verdict.unreadable(path, error)), err=True)
        sys.exit(EXIT_CODES["unreadable"])
    verdict = Verdict.of_game(path, None, export, audit)
    if audit.finding and audit.entries:
        click.echo(
            "This export is NOT SOUND: do not rely on what follows. The last line says why.\n"
        )
    for line in tell(export.seed, audit.entries):
        click.echo(line)
    click.echo(f"\n{verdict}" if audit.entries else str(verdict))
    sys.exit(EXIT_CODES[verdict.verdict])
