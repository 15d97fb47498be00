"""Reading a bundle a line at a time: a checkpoint, entries with their exports, a checkpoint."""

import gzip
import io
import json
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated, Any, BinaryIO, Literal, NamedTuple

import msgspec
from msgspec import Meta, Struct

from service.audit.checkpoint import (
    Checkpoint,
    Count,
    Hash,
    Timestamp,
    Word,
    checkpoint_from,
    is_checkpoint,
)
from service.audit.ledger import LedgerEntry
from service.audit.quoting import excerpt
from service.audit.reading import MAX_CHARACTERS, TOO_LONG, Unreadable, parse_json, read_text
from service.times import from_timestamp

#: Enough for a checkpoint's line and the start of the next, in any encoding.
_HEAD_BYTES = 8192
_GZIP = b"\x1f\x8b"
_OPENING = re.compile(r'\ufeff*\{[^\n]*"type": ?"checkpoint"[^\n]*\n\s*\S')


class CutOff(Unreadable):
    def __str__(self) -> str:
        return (
            "The bundle is cut off before its last checkpoint. That is no sign of cheating:"
            " download it again."
        )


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


def lines_or_text(file: BinaryIO) -> Iterator[str] | str:
    """The lines of a bundle, gzipped or not, or the whole text of any other file."""
    start = head = file.read(_HEAD_BYTES)
    if file.seekable():
        file.seek(-len(head), io.SEEK_CUR)
    else:
        file = io.BufferedReader(_Resumed(head, file))
    is_cut_early = False
    if is_packed := head.startswith(_GZIP):
        unpacker, start = zlib.decompressobj(16 + zlib.MAX_WBITS), b""
        with suppress(zlib.error):
            start = unpacker.decompress(head, _HEAD_BYTES)
            is_cut_early = len(head) < _HEAD_BYTES and len(start) < _HEAD_BYTES and not unpacker.eof
    encoding = json.detect_encoding(start)
    if is_cut_early or _OPENING.match(start.decode(encoding, "replace")):
        unpacked: Any = gzip.GzipFile(fileobj=file) if is_packed else file
        return _lines(io.TextIOWrapper(unpacked, encoding, "replace"))
    return read_text(file)


def read_line(text: str) -> tuple[Checkpoint | Entered, Any]:
    """What the line is, and its export's document if it has one. Raises `Unreadable`."""
    try:
        document, oddity = parse_json(text)
    except Unreadable as error:
        if not text.endswith("\n"):
            raise CutOff from None
        raise Unreadable(f"This line is damaged. {error}") from None
    if oddity:
        raise Unreadable(oddity)
    if is_checkpoint(document):
        return checkpoint_from(document), None
    try:
        line = msgspec.convert(document, _Line)
        if (line.type == "deleted") != (line.cause is not None):
            raise ValueError("A deletion, and nothing else, has a cause")
        at = from_timestamp(line.recorded_at)
    except ValueError as error:
        raise Unreadable(f"This line is not a ledger entry: {excerpt(str(error))}.") from None
    entry = LedgerEntry(line.sequence, at, line.game_id, line.game_hash, line.cause, line.hash)
    return Entered(entry, line.deleted_by), line.export


def _lines(text: io.TextIOWrapper) -> Iterator[str]:
    try:
        while line := text.readline(MAX_CHARACTERS + 1):
            if len(line) > MAX_CHARACTERS:
                raise Unreadable(f"A line is too long. {TOO_LONG}")
            yield line.lstrip("\ufeff")
    except EOFError:
        raise CutOff from None
    except (gzip.BadGzipFile, zlib.error):
        raise Unreadable("The compressed bundle is damaged. Download it again.") from None
    finally:
        with suppress(ValueError):
            text.detach()  # The file is the caller's to close.


class _Resumed(io.RawIOBase):
    """A pipe, with the bytes that were already taken from it put back."""

    def __init__(self, head: bytes, rest: BinaryIO) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._head.read(len(buffer)) or self._rest.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)
