"""`rami replay`: tell an exported game, with no server."""

import sys

import click

from service.audit.reading import Unreadable
from service.cli import export_files
from service.cli.auditing.finding_one import find_game, only_game
from service.cli.auditing.judge import Checks
from service.cli.verdicts import EXIT_CODES, place_of


def _game_id(text: str) -> str:
    if not (game_id := text.strip().lower()):
        raise click.BadParameter("Give a game's id.")
    return game_id


@click.command()
@click.argument("path", metavar="FILE")
@click.option("--game", type=_game_id, metavar="ID", help="The game to tell, out of a bundle.")
@export_files.keys_option
@export_files.bots_option
def replay(
    path: str, game: str | None, keys: tuple[str, frozenset[str]] | None, bots: bool
) -> None:
    """Tell an exported game turn by turn, with all hands shown.

    FILE is an export, or - for standard input. With --game it may be a bundle or a folder. The game
    is audited first, and told only as far as its first bad event. The exit status is 0 if it is
    sound, 1 if not, and otherwise 2.
    """
    checks = Checks(keys[1] if keys else None, replays_bots=bots, tells_stories=True)
    try:
        judged = find_game(checks, path, game) if game else only_game(checks, path)
    except Unreadable as error:
        click.echo(f"{place_of(path)}: {error}", err=True)
        sys.exit(EXIT_CODES["unreadable"])
    verdict = judged.verdict
    assert verdict
    if verdict.verdict == "not_sound" and judged.story:
        click.echo(
            "This export is NOT SOUND: do not rely on what follows. The last line says why.\n"
        )
    for line in judged.story:
        click.echo(line)
    is_unreadable = verdict.verdict == "unreadable"
    click.echo(f"\n{verdict}" if judged.story else str(verdict), err=is_unreadable)
    sys.exit(EXIT_CODES[verdict.verdict])
