"""The way to the store, for the commands that use it directly, and how they fail."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

import click

from service.archive.errors import ArchiveUnavailable
from service.audit.keyring import KeyFileError
from service.backup.errors import BackupError
from service.cli.options import load_settings
from service.store import STORE_ERRORS, Store, describe


@contextmanager
def opened_store() -> Iterator[Store]:
    with failures_in_one_line():
        # An upgrade cannot be undone, so only starting a server makes one.
        yield Store.open(load_settings().store_url(), upgrade=False)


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
