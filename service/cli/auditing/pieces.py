"""Files and folders, cut into pieces that can each be judged alone."""

import os
from collections.abc import Container, Iterable, Iterator
from typing import Any, NamedTuple

from more_itertools import chunked, peekable

from service.audit.bundle import lines_or_text
from service.audit.reading import Unreadable, as_text
from service.cli.export_files import STANDARD_INPUT, cannot_open, opened

_SUFFIXES = (".json", ".jsonl", ".ndjson")
#: A folder is sorted this many names at a time, so that a huge one takes no more memory.
_BATCH = 1000


class Piece(NamedTuple):
    """An export, or one line of a bundle."""

    file: str
    #: Counted from 1 in a bundle. `None` for a whole file.
    line: int | None
    text: str | Unreadable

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
    line = None
    try:
        with opened(path) as file, as_text(file) as text:
            if isinstance(content := lines_or_text(text), str):
                yield Piece(path, None, content)
                return
            line = 1
            for each in content:
                if path in given_up:
                    return
                yield Piece(path, line, each)
                line += 1
    except Unreadable as error:
        yield Piece(path, line, error)
