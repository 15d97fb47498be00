"""`rami restore`."""

import sys
from contextlib import nullcontext
from pathlib import Path

import click

from service.archive.database import Database
from service.archive.opening import archive_url, local_url
from service.backup.folder import Backup
from service.backup.restoring import restore_backup
from service.backup.target import Target
from service.cli import options
from service.cli.store import long_copy, own_redis


@click.command()
@click.argument(
    "folder", metavar="DIR", type=click.Path(exists=True, file_okay=False, path_type=Path)
)
@options.data_dir
@click.option(
    "--cancel-live/--keep-live",
    default=True,
    help="Games that had not ended are cancelled, since their seeds may be out by now."
    " Keep them to move a server that was stopped before its backup.",
)
def restore(folder: Path, cancel_live: bool) -> None:
    """Fill an empty store and archive from the backup in DIR.

    Rami must be stopped. Uses RAMI_REDIS_URL if it is set, and otherwise the data folder.
    Exits with 1 if a log does not verify.
    """
    settings = options.load_settings()
    with long_copy():
        backup = Backup(folder)
        url = archive_url(settings)
        if url is None and backup.manifest.archive_schema:
            url = local_url(settings)
        with nullcontext(settings.redis_url) if settings.redis_url else own_redis(settings) as at:
            archive = Database(url) if url else None
            restored = restore_backup(
                backup, Target(settings, at), archive, cancel_live=cancel_live
            )
    made, live = backup.manifest, restored.live
    for fault in restored.faults:
        click.echo(fault)
    click.echo(f"Games restored: {made.games}. Logs that do not verify: {len(restored.faults)}.")
    if url == local_url(settings):
        click.echo(f"The archive is in the data folder, {settings.data_dir}.")
    if restored.other_keys:
        click.echo(f"Another signing key file was in the way, and is now {restored.other_keys}.")
    if live.games or live.tournaments:
        fate = "cancelled" if cancel_live else "live again"
        click.echo(f"Games {fate}: {live.games}. Tournaments {fate}: {live.tournaments}.")
    click.echo(f"Repeat any ban, erasure, deletion, revocation or rotation since {made.taken_at}.")
    sys.exit(1 if restored.faults else 0)
