"""Reading a bundle a line at a time: a checkpoint, entries with their exports, a checkpoint."""

import re
from collections.abc import Iterator
from typing import Annotated, Any, Literal, NamedTuple, TextIO

import msgspec
from msgspec import Meta, Struct

from service.audit.checkpoint import Checkpoint, Count, Hash, Timestamp, Word, checkpoint_from
from service.audit.ledger import LedgerEntry
from service.audit.quoting import excerpt
from service.audit.reading import MAX_CHARACTERS, TOO_LONG, CutOff, Unreadable, parse_json, rest_of
from service.times import from_timestamp

#: Enough for a checkpoint's line and the start of the next.
_HEAD = 2000
_OPENING = re.compile(r'\ufeff*\{[^\n]*"type": ?"checkpoint"[^\n]*\n\s*\S')


class Entered(NamedTuple):
    """An entry's line, without its export."""

    entry: LedgerEntry
    #: The entry that, the server says, records why the export is gone.
    deleted_by: int | None


class _Line(Struct, forbid_unknown_fields=True):
    type: Literal["ended", "deleted"]
    sequence: Annotated[int, Meta(ge=1)]
    recorded_at: Timestamp
    game_id: Word
    game_hash: Hash
    cause: Word | None
    hash: Hash
    deleted_by: Count | None
    export: Any


def lines_or_text(text: TextIO) -> Iterator[str] | str:
    """The lines of a bundle, or the whole text of any other file."""
    head = text.read(_HEAD)
    return _lines(text, head) if _OPENING.match(head) else rest_of(text, head)


def _lines(text: TextIO, head: str) -> Iterator[str]:
    *first, begun = head.split("\n")
    yield from (f"{line}\n" for line in first)
    while line := begun + text.readline(MAX_CHARACTERS + 1):
        if len(line) > MAX_CHARACTERS:
            raise Unreadable(f"A line is too long. {TOO_LONG}")
        yield line
        begun = ""


def read_line(text: str) -> tuple[Checkpoint | Entered, Any]:
    """What the line is, and its export's document if it has one. Raises `Unreadable`."""
    try:
        document = parse_json(text)
    except Unreadable as error:
        if not text.endswith("\n"):
            raise CutOff from None
        raise Unreadable(f"This line is damaged. {error}") from None
    if isinstance(document, dict) and document.get("type") == "checkpoint":
        return checkpoint_from(document), None
    try:
        line = msgspec.convert(document, _Line)
        if (line.type == "deleted") != (line.cause is not None):
            raise ValueError("A deletion, and nothing else, has a cause")
        at = from_timestamp(line.recorded_at)
    except ValueError as error:
        raise Unreadable(f"This line is not a ledger entry: {excerpt(str(error))}.") from None
    entry = LedgerEntry(line.sequence, at, line.game_id, line.game_hash, line.cause, line.hash)
    return Entered(entry, line.deleted_by if line.export is None else None), line.export
