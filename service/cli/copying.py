"""What `rami backup` and `rami restore` share: the way to the data, and how they fail."""

import signal
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import click

from service.archive.errors import ArchiveUnavailable
from service.backup.errors import BackupError
from service.cli.private_redis import HOW_TO_GET_REDIS, start_private_redis
from service.cli.progress import Progress
from service.cli.supervisor import Supervisor
from service.runtime.settings import Settings
from service.store import STORE_ERRORS, describe


@contextmanager
def own_redis(settings: Settings) -> Iterator[str]:
    """Run the data folder's Redis, as `rami serve` would, and give its URL."""
    with ExitStack() as exits, Supervisor(settings.data_dir) as supervisor:
        servers = start_private_redis(supervisor, settings, exits)
        if servers.is_fake:
            raise BackupError(f"Without Redis nothing would be kept. {HOW_TO_GET_REDIS}")
        _stop_on_signals()  # The supervisor only notes them, for a loop that does not run here.
        yield servers.store_url
        return
    raise click.Abort  # The supervisor has swallowed a signal that came while Redis was starting.


@contextmanager
def long_copy() -> Iterator[Progress]:
    """Every expected failure becomes one line, and a signal still lets the copy tidy up."""
    progress = Progress()
    _stop_on_signals()
    try:
        yield progress
    except BackupError as error:
        raise click.ClickException(str(error)) from None
    except STORE_ERRORS as error:
        raise click.ClickException(f"Redis failed: {describe(error)}") from None
    except ArchiveUnavailable as error:
        raise click.ClickException(f"The archive failed: {error.cause}") from None
    except sqlite3.OperationalError as error:
        raise click.ClickException(f"Cannot use a temporary file (TMPDIR): {error}.") from None
    except OSError as error:
        what = error.filename or "the disk"
        raise click.ClickException(f"Cannot use {what}: {error.strerror}.") from None
    finally:
        progress.clear()


def _stop_on_signals() -> None:
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:  # As a hang-up is, under nohup.
            signal.signal(number, signal.default_int_handler)
