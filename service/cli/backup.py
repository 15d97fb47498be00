"""`rami backup`."""

from pathlib import Path

import click

from service.application.operations.signing import require_own_keys
from service.archive.database import Database
from service.archive.opening import archive_url
from service.backup.taking import take_backup
from service.cli import options
from service.cli.store import long_copy, running_store


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@options.data_dir
def backup(folder: Path) -> None:
    """Copy the store, the archive and the signing keys into DIR.

    Safe while serving. DIR must be new or empty.
    """
    settings = options.load_settings()
    with long_copy(), running_store(settings) as store:
        archive = Database(url) if (url := archive_url(settings)) else None
        require_own_keys(settings.signing_keys_file, store)
        made = take_backup(store, archive, settings.signing_keys_file, folder)
    click.echo(f"Games backed up: {made.games}.")
    click.echo(f"{folder} holds every seed and the private signing key: guard it as the server.")
