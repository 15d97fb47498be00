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
from service.audit.respelling import usual_time
from service.times import from_timestamp

#: Enough for a checkpoint, indented or not, and the start of what follows it.
_HEAD = 2000
#: A checkpoint with something after it, and with whatever stands before and between them.
_OPENING = re.compile(r'[\ufeff\s]*+(\[?)\s*(\{[^{}]*"type"\s*:\s*"checkpoint"[^{}]*\})(\s*)\S')
#: The start of a player's data, which has their profile on one line and then an export on each.
_PROFILE = re.compile(r'[\ufeff\s]*+\[?\s*\{\s*"type"\s*:\s*"player"')


class Lines(NamedTuple):
    each: Iterator[str]
    #: Otherwise they are a player's data, which has no ledger.
    are_a_bundle: bool


class Entered(NamedTuple):
    """An entry's line, without its export."""

    entry: LedgerEntry
    #: The entry that, the server says, records why the export is gone.
    deleted_by: int | None


class _Line(Struct, forbid_unknown_fields=True):
    type: Literal["ended", "deleted"]
    sequence: Annotated[int, Meta(ge=1)]
    recorded_at: str
    game_id: Word
    game_hash: Hash
    hash: Hash
    # A client may have dropped these where they are `null`.
    cause: Word | None = None
    deleted_by: Count | None = None
    export: Any = None


def lines_or_text(text: TextIO) -> Lines | str:
    """The lines of a bundle or of a player's data, or the whole text of any other file."""
    head = text.read(_HEAD)
    if profile := _PROFILE.match(head):
        _require_a_game_on_each_line(profile[0], is_so="\n" not in profile[0])
        return Lines(_lines(text, head), are_a_bundle=False)
    if not (opening := _OPENING.match(head)):
        return rest_of(text, head)
    bracket, checkpoint, gap = opening.groups()
    _require_a_game_on_each_line(bracket, is_so="\n" not in checkpoint and "\n" in gap)
    return Lines(_lines(text, head), are_a_bundle=True)


def _require_a_game_on_each_line(start: str, *, is_so: bool) -> None:
    if "[" in start or not is_so:
        cure = "jq -c '.[]'" if "[" in start else "jq -c ."
        raise Unreadable(
            "Such a file has one game on each line, and this one has been laid out otherwise."
            f" Download it again, or put it back with: {cure}"
        )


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
        at = from_timestamp(msgspec.convert(usual_time(line.recorded_at), Timestamp))
    except ValueError as error:
        raise Unreadable(f"This line is not a ledger entry: {excerpt(str(error))}.") from None
    entry = LedgerEntry(line.sequence, at, line.game_id, line.game_hash, line.cause, line.hash)
    return Entered(entry, line.deleted_by if line.export is None else None), line.export
