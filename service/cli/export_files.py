"""The files that `rami audit` and `rami replay` are given."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from itertools import islice
from typing import Any, BinaryIO, TypeVar

import click

from service.audit.origin import read_key_ids
from service.audit.quoting import printable
from service.audit.reading import Unreadable

T = TypeVar("T")

STANDARD_INPUT = "-"
NO_MEMORY = "There is not enough memory to check it."

_SUFFIXES = (".json", ".jsonl", ".jsonl.gz")
#: A folder is sorted this many names at a time, so that a huge one takes no more memory.
_BATCH = 1000

keys_option = click.option(
    "--keys",
    "keys_path",
    metavar="FILE",
    help="The server's public keys, from /v1/signing-keys. Without them the origin is unverified.",
)
bots_option = click.option(
    "--bots/--no-bots",
    default=True,
    help="Replay every bot turn from what its seat could see. That is the default.",
)


@contextmanager
def opened(path: str) -> Iterator[BinaryIO]:
    """Raises `Unreadable`."""
    try:
        with nullcontext(sys.stdin.buffer) if path == STANDARD_INPUT else open(path, "rb") as file:
            yield file
    except OSError as error:
        raise _cannot_open(error) from None
    except MemoryError:
        raise Unreadable(NO_MEMORY) from None


def read(path: str, reader: Callable[[BinaryIO], T]) -> T:
    with opened(path) as file:
        return reader(file)


def trusted_keys(path: str | None) -> frozenset[str] | None:
    try:
        return None if path is None else read(path, read_key_ids)
    except Unreadable as error:
        raise click.BadParameter(f"{printable(str(path))}: {error}", param_hint="--keys") from None


def find(paths: Iterable[str], but: Iterable[str]) -> Iterator[tuple[str, Unreadable | None]]:
    """Each file, and each export or bundle under each folder. A folder at fault comes with why."""
    left_out = set(map(os.path.realpath, but))
    for path in paths:
        if path == STANDARD_INPUT or not os.path.isdir(path):
            yield path, None
            continue
        empty = True
        for found, fault in _under(path):
            if not left_out or os.path.realpath(found) not in left_out:
                empty = False
                yield found, fault
        if empty:
            names = "*.json, *.jsonl or *.jsonl.gz"
            yield path, Unreadable(f"The folder holds no export: no file in it is named {names}.")


def _under(folder: str) -> Iterator[tuple[str, Unreadable | None]]:
    try:
        with os.scandir(folder) as listing:
            while batch := sorted(islice(listing, _BATCH), key=lambda entry: entry.name):
                for entry in batch:
                    if entry.is_dir(follow_symlinks=False):
                        yield from _under(entry.path)
                    elif _looks_like_an_export(entry):
                        yield entry.path, None
    except OSError as error:
        yield folder, _cannot_open(error)


def _looks_like_an_export(entry: os.DirEntry[Any]) -> bool:
    # macOS leaves a `._NAME` beside each file that it copies. A broken link is kept, to be
    # reported; a pipe is not, since opening it would wait for ever.
    named = entry.name.lower().endswith(_SUFFIXES) and not entry.name.startswith("._")
    return named and (entry.is_file() or not os.path.exists(entry.path))


def _cannot_open(error: OSError) -> Unreadable:
    return Unreadable(f"It cannot be opened: {error.strerror}.")
