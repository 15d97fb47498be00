"""The way to the store, for the commands that use it directly, and how they fail."""

import signal
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

import click

from service.archive.errors import ArchiveUnavailable
from service.audit.keyring import KeyFileError
from service.backup.errors import BackupError
from service.cli.options import load_settings
from service.cli.private_redis import HOW_TO_GET_REDIS, start_private_redis
from service.cli.supervisor import Supervisor, on_stop_signals
from service.runtime.settings import Settings, StartupError
from service.store import STORE_ERRORS, Store, connect, describe


@contextmanager
def opened_store() -> Iterator[Store]:
    with failures_in_one_line():
        # An upgrade cannot be undone, so only starting a server makes one.
        yield Store.open(load_settings().store_url(), upgrade=False)


@contextmanager
def running_store(settings: Settings) -> Iterator[Store]:
    """The store as it is, even in the data folder of a `rami serve` that is stopped."""
    if settings.redis_url or not (settings.data_dir / "redis").exists() or _answers(settings):
        yield Store(connect(settings.store_url()))
    else:
        with own_redis(settings) as url:
            yield Store(connect(url))


def _answers(settings: Settings) -> bool:
    with suppress(StartupError, *STORE_ERRORS), connect(settings.store_url()) as redis:
        return bool(redis.ping())
    return False


@contextmanager
def own_redis(settings: Settings) -> Iterator[str]:
    """Run the data folder's Redis, as `rami serve` would, and give its URL."""
    with ExitStack() as exits, Supervisor(settings.data_dir) as supervisor:
        servers = start_private_redis(supervisor, settings, exits)
        if servers.is_fake:
            raise BackupError(f"Without Redis nothing would be kept. {HOW_TO_GET_REDIS}")
        # The supervisor only notes signals, for a loop that does not run here.
        on_stop_signals(signal.default_int_handler)
        yield servers.store_url
        return
    raise click.Abort  # The supervisor has swallowed a signal that came while Redis was starting.


@contextmanager
def long_copy() -> Iterator[None]:
    """Every expected failure becomes one line, and a signal still lets the copy tidy up."""
    on_stop_signals(signal.default_int_handler)
    with failures_in_one_line():
        yield


@contextmanager
def failures_in_one_line() -> Iterator[None]:
    try:
        yield
    except (BackupError, KeyFileError) as error:
        raise click.ClickException(str(error)) from None
    except STORE_ERRORS as error:
        raise click.ClickException(f"Redis failed: {describe(error)}") from None
    except ArchiveUnavailable as error:
        raise click.ClickException(f"The archive failed: {error.cause}") from None
    except sqlite3.OperationalError as error:
        raise click.ClickException(f"Cannot use a temporary file (TMPDIR): {error}.") from None
    except BrokenPipeError:
        raise  # As in `rami portal list | head`, which Click ends quietly.
    except OSError as error:
        what = error.filename or "the disk"
        raise click.ClickException(f"Cannot use {what}: {error.strerror}.") from None
