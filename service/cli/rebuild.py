"""`rami rebuild`."""

import sys

import click
from more_itertools import consume
from tqdm import tqdm

from service.application.operations import rebuild as rebuilding
from service.application.wiring import wire
from service.archive.opening import accept_the_loss
from service.cli import options
from service.cli.store import failures_in_one_line, running_store
from service.store.operations.health import check_store


@click.command()
@options.data_dir
@click.option(
    "--reset",
    metavar="NAME",
    help="First throw away this projection or index, such as lists, results or stats.",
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
    settings, games, faults = options.load_settings(), 0, 0
    # The server may be stopped: it refuses to start on an older archive.
    with failures_in_one_line(), running_store(settings) as store:
        check_store(store.redis, upgrade=False)
        if accept_older_archive and accept_the_loss(settings, store):
            click.echo("Repeat any deletion of a game that the archive had yet to see.")
        rami = wire(settings, store)
        if reset is not None:
            if reset not in (names := rebuilding.resettable(rami)):
                raise click.BadParameter(f"Choose from: {', '.join(names)}.", param_hint="--reset")
            rebuilding.reset(rami, reset)
        for outcome in tqdm(rebuilding.rebuild(rami), unit=" logs", leave=False, disable=None):
            games += outcome.is_a_game
            if outcome.fault:
                faults += 1
                tqdm.write(outcome.fault)
        if reset in rami.read_side.runners or rami.archive:
            consume(rami.read_side.catch_up())
    click.echo(f"Games rebuilt: {games}. Logs that do not verify: {faults}.")
    sys.exit(1 if faults else 0)
