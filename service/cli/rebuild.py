"""`rami rebuild`."""

import sys

import click

from service.cli import options
from service.cli.store import opened_store
from service.rebuild import rebuild as rebuild_store


@click.command()
@options.data_dir
def rebuild() -> None:
    """Remake every index and all due work from the logs.

    Safe while serving. Exits with 1 if a log does not verify.
    """
    games = faults = 0
    with opened_store() as store:
        for game_id, fault in rebuild_store(store):
            games += 1
            if fault:
                faults += 1
                click.echo(f"Game {game_id} does not verify. {fault}")
            if games % 5000 == 0:
                click.echo(f"{games} games so far", err=True)
    click.echo(f"Games rebuilt: {games}. Logs that do not verify: {faults}.")
    sys.exit(1 if faults else 0)
