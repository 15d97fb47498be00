"""`rami backup`."""

from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path

import click

from service.archive.database import Database
from service.archive.opening import archive_url
from service.backup.taking import take_backup
from service.cli import options
from service.cli.copying import long_copy, own_redis
from service.runtime.settings import Settings, StartupError
from service.store import STORE_ERRORS, Store, connect


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@options.data_dir
def backup(folder: Path) -> None:
    """Copy the store, the archive and the signing keys into DIR.

    Safe while serving. DIR must be new or empty.
    """
    settings = options.load_settings()
    with long_copy() as progress, _store_url(settings) as store_url:
        archive = Database(url) if (url := archive_url(settings)) else None
        store = Store(connect(store_url))
        made = take_backup(store, archive, settings.signing_keys_file, folder, progress.show)
    click.echo(f"Games backed up: {made.games}.")
    click.echo(f"{folder} holds every seed and the private signing key: guard it as the server.")


def _store_url(settings: Settings) -> AbstractContextManager[str]:
    """The data folder of a `rami serve` that is stopped, or was killed, can be backed up too."""
    if settings.redis_url or not (settings.data_dir / "redis" / "appendonlydir").exists():
        return nullcontext(settings.store_url())
    with suppress(StartupError, *STORE_ERRORS), connect(url := settings.store_url()) as redis:
        redis.ping()
        return nullcontext(url)
    return own_redis(settings)
