"""The way to the store, for the commands that use it directly."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from service.archive.errors import ArchiveUnavailable
from service.cli.options import load_settings
from service.store import STORE_ERRORS, Store, describe


@contextmanager
def opened_store() -> Iterator[Store]:
    try:
        # An upgrade cannot be undone, so only starting a server makes one.
        yield Store.open(load_settings().store_url(), upgrade=False)
    except ArchiveUnavailable as error:
        raise click.ClickException(f"The archive failed: {error.cause}") from None
    except STORE_ERRORS as error:
        raise click.ClickException(f"Redis failed: {describe(error)}") from None
