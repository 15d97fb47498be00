"""`rami rebuild`."""

import sys

import click

from service.application.operations import rebuild as rebuilding
from service.application.tournaments.rebuild import rebuild_tournaments, reset_tournaments
from service.application.wiring import wire
from service.archive.opening import accept_the_loss
from service.cli import options
from service.cli.store import opened_store


@click.command()
@options.data_dir
@click.option(
    "--reset",
    metavar="NAME",
    help="First throw away what is wrong in this projection, such as lists, results or stats.",
)
@click.option(
    "--accept-older-archive",
    is_flag=True,
    help="Go on with an archive that lacks its latest writes. The games in those are lost.",
)
def rebuild(reset: str | None, accept_older_archive: bool) -> None:
    """Remake every projection and all due work from the logs.

    Safe while serving. Exits with 1 if a log does not verify.
    """
    games = faults = 0
    with opened_store() as store:
        if accept_older_archive:
            accept_the_loss(options.load_settings(), store)
        rami = wire(options.load_settings(), store)
        if reset == "tournaments":
            reset_tournaments(rami)
        elif reset is not None:
            if reset not in (names := [*rebuilding.resettable(rami), "tournaments"]):
                raise click.BadParameter(f"Choose from: {', '.join(names)}.", param_hint="--reset")
            rebuilding.reset(rami, reset)
        for game_id, fault in rebuilding.rebuild(rami):
            games += 1
            if fault:
                faults += 1
                click.echo(f"Game {game_id} does not verify. {fault}")
            if games % 5000 == 0:
                click.echo(f"{games} games so far", err=True)
        for tournament_id, fault in rebuild_tournaments(rami):
            if fault:
                faults += 1
                click.echo(f"Tournament {tournament_id} does not verify. {fault}")
    click.echo(f"Games rebuilt: {games}. Logs that do not verify: {faults}.")
    sys.exit(1 if faults else 0)
