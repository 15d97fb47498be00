"""The way to the store, for the commands that use it directly."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from service.cli.options import load_settings
from service.store import STORE_ERRORS, Store, describe


@contextmanager
def opened_store() -> Iterator[Store]:
    try:
        yield Store.open(load_settings().store_url())
    except STORE_ERRORS as error:
        raise click.ClickException(f"Redis failed: {describe(error)}") from None
