"""Files, cut into pieces that can each be judged alone: an export, or one line of a bundle."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from service.audit.bundle import lines_or_text
from service.audit.reading import Unreadable
from service.cli import export_files


class Piece(NamedTuple):
    file: str
    #: Counted from 1 in a bundle. `None` for a whole file.
    line: int | None
    text: str | Unreadable

    @property
    def size(self) -> int:
        return len(self.text) if isinstance(self.text, str) else 0


def pieces_of(files: Iterable[tuple[str, Unreadable | None]]) -> Iterator[Piece]:
    for path, fault in files:
        yield from [Piece(path, None, fault)] if fault else _pieces_in(path)


def _pieces_in(path: str) -> Iterator[Piece]:
    line = None
    try:
        with export_files.opened(path) as file:
            if isinstance(content := lines_or_text(file), str):
                yield Piece(path, None, content)
                return
            line = 1
            for text in content:
                if text.strip():
                    yield Piece(path, line, text)
                line += 1
    except Unreadable as error:
        yield Piece(path, line, error)
