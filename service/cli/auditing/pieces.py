"""Files and folders, cut into pieces that can each be judged alone."""

import io
import os
from collections.abc import Container, Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from more_itertools import chunked, peekable

from service.audit.bundle import lines_or_text
from service.audit.reading import Unreadable, as_text
from service.cli.export_files import STANDARD_INPUT, cannot_open, opened

_SUFFIXES = (".json", ".jsonl", ".ndjson")
#: A folder is sorted this many names at a time, so that a huge one takes no more memory.
_BATCH = 1000


class Piece(NamedTuple):
    """An export, or one line of a bundle or of a player's data."""

    file: str
    #: Counted from 1. `None` for a whole file.
    line: int | None
    text: str | Unreadable
    #: From its file since the piece before, as they are on the disk.
    bytes_read: int = 0
    in_a_bundle: bool = False

    def size(self) -> int:
        return len(self.text) if isinstance(self.text, str) else 0


def pieces_of(
    paths: Iterable[str], but: Iterable[str], given_up: Container[str]
) -> Iterator[Piece]:
    """Folders are read without the files in `but`, and a file until it is in `given_up`."""
    left_out = set(map(os.path.realpath, but))
    for path in paths:
        is_folder = path != STANDARD_INPUT and os.path.isdir(path)
        if not (found := peekable(_under(path, left_out) if is_folder else [path])):
            names = ", ".join(f"*{suffix}" for suffix in _SUFFIXES)
            yield Piece(path, None, Unreadable(f"The folder holds no export: no {names}."))
        for each in found:
            yield from [each] if isinstance(each, Piece) else _in_file(each, given_up)


def bytes_in(paths: Iterable[str]) -> int | None:
    """About what `pieces_of` will read. `None` if one is no file, such as a pipe."""
    total = 0
    for path in paths:
        if path == STANDARD_INPUT or not (os.path.isfile(path) or os.path.isdir(path)):
            return None
        for each in _under(path, set()) if os.path.isdir(path) else [path]:
            with suppress(OSError):
                total += os.path.getsize(each) if isinstance(each, str) else 0
    return total


def _under(folder: str, left_out: set[str]) -> Iterator[str | Piece]:
    """The files' paths. A folder that cannot be read gives the piece that says so."""
    try:
        with os.scandir(folder) as listing:
            for batch in chunked(listing, _BATCH):
                for entry in sorted(batch, key=lambda entry: entry.name):
                    if entry.is_dir(follow_symlinks=False):
                        yield from _under(entry.path, left_out)
                    elif _looks_like_an_export(entry) and os.path.realpath(entry) not in left_out:
                        yield entry.path
    except OSError as error:
        yield Piece(folder, None, cannot_open(error))


def _looks_like_an_export(entry: os.DirEntry[Any]) -> bool:
    # macOS leaves a `._NAME` beside each file that it copies. A broken link is kept, to be
    # reported; a pipe is not, since opening it would wait for ever.
    name = entry.name.lower().removesuffix(".gz")
    named = name.endswith(_SUFFIXES) and not name.startswith("._")
    return named and (entry.is_file() or not os.path.exists(entry.path))


def _in_file(path: str, given_up: Container[str]) -> Iterator[Piece]:
    line, is_a_bundle = None, False
    try:
        with opened(path) as file, as_text(meter := _Meter(file)) as text:
            if isinstance(content := lines_or_text(text), str):
                yield Piece(path, None, content, meter.take())
                return
            line, is_a_bundle = 1, content.are_a_bundle
            for each in content.each:
                if path in given_up:
                    return
                # A profile holds a child's name, so it is not read and cannot be quoted.
                is_the_profile = line == 1 and not is_a_bundle
                yield Piece(path, line, "\n" if is_the_profile else each, meter.take(), is_a_bundle)
                line += 1
    except Unreadable as error:
        yield Piece(path, line, error, in_a_bundle=is_a_bundle)


class _Meter(io.RawIOBase):
    """Counts the bytes that are read from a file, which a pipe cannot be asked."""

    def __init__(self, file: io.BufferedIOBase) -> None:
        self._file, self._count = file, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._count += (count := self._file.readinto(buffer))
        return count

    def take(self) -> int:
        count, self._count = self._count, 0
        return count
