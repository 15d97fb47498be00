"""The files and the options that the commands with no server share."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, BinaryIO, TypeVar

import click

from service.audit.origin import read_key_ids
from service.audit.quoting import printable
from service.audit.reading import Unreadable

T = TypeVar("T")

STANDARD_INPUT = "-"
NO_MEMORY = "There is not enough memory to check it."


@contextmanager
def opened(path: str) -> Iterator[Any]:
    """Raises `Unreadable`."""
    try:
        with click.open_file(path, "rb") as file:
            yield file
    except OSError as error:
        raise cannot_open(error) from None
    except MemoryError:
        raise Unreadable(NO_MEMORY) from None


def cannot_open(error: OSError) -> Unreadable:
    return Unreadable(f"It cannot be opened: {error.strerror}.")


def file_of(reader: Callable[[BinaryIO], T]) -> Callable[[str], tuple[str, T]]:
    """The type of an option that names a file. It gives the path, and what the file holds."""

    def file(path: str) -> tuple[str, T]:
        try:
            with opened(path) as given:
                return path, reader(given)
        except Unreadable as error:
            raise click.BadParameter(f"{printable(path)}: {error}") from None

    return file


def _or_standard_input(_: click.Context, __: object, paths: Sequence[str]) -> Sequence[str]:
    if not paths and sys.stdin.isatty():
        raise click.UsageError("Give an export, a bundle, a folder, or - for standard input.")
    return paths or [STANDARD_INPUT]


files_argument = click.argument("paths", metavar="FILE...", nargs=-1, callback=_or_standard_input)
keys_option = click.option(
    "--keys",
    type=file_of(read_key_ids),
    help="The server's public keys, from /v1/signing-keys. Without them the origin is unverified.",
)
bots_option = click.option(
    "--bots/--no-bots",
    default=True,
    help="Replay every bot turn from what its seat could see. That is the default.",
)
