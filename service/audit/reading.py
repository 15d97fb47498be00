"""From a file's bytes to JSON, however it was saved, and within limits."""

import gzip
import io
import json
import re
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from decimal import Decimal, InvalidOperation
from typing import Any, BinaryIO, TextIO

from service.audit.quoting import excerpt

# The longest legal game has some 130,000 events. The limits leave room for it, indented and in
# UTF-16; tests/audit/test_reading.py does the sum.
MAX_BYTES = 256 * 2**20
#: Not counting indentation. One emoji makes Python keep a whole text at four bytes a character.
MAX_CHARACTERS = 40_000_000
MAX_VALUES = 3_000_000
MAX_DEPTH = 16
#: Past this, JSON parsers round.
MAX_INTEGER = 2**53 - 1

TOO_LONG = f"It holds over {MAX_CHARACTERS:,} characters, more than any game does."

_CHUNK = 2**20
_INDENTATION = re.compile(r"\n[ \t]+")
_LONGEST_NUMBER = 40
_GZIP = b"\x1f\x8b"
_OTHER_ARCHIVES = (b"PK\x03\x04", b"\x28\xb5\x2f\xfd", b"\xfd7zXZ", b"BZh")
_NOT_TEXT = "\N{REPLACEMENT CHARACTER}"
_UNFINISHED_VALUE = re.compile(rf"(-|n|nu|nul|t|tr|tru|f|fa|fal|fals)?\s*{_NOT_TEXT}?")
_TOO_DEEP = f"The file is nested more than {MAX_DEPTH} levels deep, which no export is."


class Unreadable(Exception):
    """The file cannot be judged at all. The message names the cause."""


class CutOff(Unreadable):
    def __str__(self) -> str:
        return (
            "The file is truncated: it is cut off before its end. That is no sign of cheating."
            " Download or copy it again."
        )


@contextmanager
def as_text(file: BinaryIO | io.RawIOBase) -> Iterator[TextIO]:
    """The file, unpacked and decoded as it is read, so that the limits apply before it is whole.

    `json.loads` tells the encodings apart in the same way, but only for a file that is in memory.
    """
    buffered = io.BufferedReader(file)  # type: ignore[type-var]
    try:
        if buffered.peek().startswith(_OTHER_ARCHIVES):
            raise Unreadable("The file is compressed, and not with gzip. Unpack it first.")
        stream = gzip.GzipFile(fileobj=buffered) if buffered.peek().startswith(_GZIP) else buffered
        text = io.TextIOWrapper(stream, json.detect_encoding(stream.peek(4)), "replace")
        yield text
    except EOFError:
        raise CutOff from None
    except (gzip.BadGzipFile, zlib.error):
        raise Unreadable("The compressed file is damaged. Download it again.") from None
    finally:
        buffered.detach()  # The file is the caller's to close.


def read_text(file: BinaryIO) -> str:
    if file.seekable():
        start = file.tell()
        _require_small(file.seek(0, io.SEEK_END) - start)
        file.seek(start)
    with as_text(file) as text:
        return rest_of(text)


def rest_of(text: TextIO, start: str = "") -> str:
    """One whole document, of which `start` has been read."""
    pieces, read, kept = [start], len(start), len(start)
    while piece := text.read(_CHUNK):
        _require_small(read := read + len(piece))
        # No JSON string holds a line break, so this is only ever indentation. It stays at first,
        # so that an error's column is right in a file of any usual size.
        pieces.append(_INDENTATION.sub("\n", piece) if kept > 4 * _CHUNK else piece)
        if (kept := kept + len(pieces[-1])) > MAX_CHARACTERS:
            raise Unreadable(TOO_LONG)
    return "".join(pieces)


def _require_small(size: int) -> None:
    if size > MAX_BYTES:
        raise Unreadable(f"The file is over {MAX_BYTES >> 20} MiB, larger than any game.")


def parse_json(text: str, require_kind: Callable[[Any], object] | None = None) -> Any:
    """`require_kind` may refuse a file of the wrong kind, which says more than its oddities do."""
    # Tools that each add a byte order mark can leave several.
    text = text.lstrip("\ufeff")
    if _NOT_TEXT in text.removesuffix(_NOT_TEXT):  # The last character may be cut in two.
        raise Unreadable("The file is not text in UTF-8, UTF-16 or UTF-32.")
    # Counted before parsing, since a small value takes far more memory than its text.
    if sum(map(text.count, ",[{")) > MAX_VALUES:
        raise Unreadable(f"The file holds over {MAX_VALUES:,} values, more than any game does.")
    parser = _Parser()
    try:
        value = parser.decode(text)
    except RecursionError:
        raise Unreadable(_TOO_DEEP) from None
    except json.JSONDecodeError as error:
        raise Unreadable(_why_not_json(text, error)) from None
    _check_depth(value)
    if require_kind:
        require_kind(value)
    if parser.oddity:
        raise Unreadable(parser.oddity)
    return value


def _why_not_json(text: str, error: json.JSONDecodeError) -> str:
    place = f"line {error.lineno}, column {error.colno}"
    first = text.lstrip()[:1]
    if not first:
        return "The file is empty."
    if first == "<":
        return "The file is HTML or XML, not JSON. An error page may have been saved instead."
    if first not in "{[" + _NOT_TEXT:
        return f'The file is not JSON: it starts with "{excerpt(text.lstrip()[:20])}".'
    if error.msg == "Extra data":
        return f"The file goes on after its JSON ends, at {place}. Keep one document in a file."
    if error.msg.startswith("Unterminated") or _UNFINISHED_VALUE.fullmatch(text, error.pos):
        return str(CutOff())
    return f"The file is not valid JSON at {place}: {error.msg.removesuffix(' at')}."


def _check_depth(value: Any) -> None:
    level = [value]
    for _ in range(MAX_DEPTH + 1):
        nested = [item for item in level if isinstance(item, (dict, list))]
        if not nested:
            return
        level = [i for item in nested for i in (item.values() if type(item) is dict else item)]
    raise Unreadable(_TOO_DEEP)


class _Parser(json.JSONDecoder):
    """Notes whatever two programs could read differently."""

    def __init__(self) -> None:
        super().__init__(
            object_pairs_hook=self._object,
            parse_int=self._integer,
            parse_float=self._number,
            parse_constant=self._number,
        )
        self.oddity: str | None = None

    def _object(self, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        members = dict(pairs)
        if len(members) < len(pairs) and not self.oddity:
            [(name, _)] = Counter(name for name, _ in pairs).most_common(1)
            self.oddity = (
                f'The key "{excerpt(name)}" appears twice in one object,'
                " so programs would read the file differently."
            )
        return members

    def _integer(self, text: str) -> int | None:
        return int(text) if len(text) < 16 else self._number(text)

    def _number(self, text: str) -> int | None:
        """`1.0` is 1, as RFC 8785 has it: some tools write every number that way."""
        with suppress(InvalidOperation):
            number = Decimal(text if len(text) <= _LONGEST_NUMBER else "NaN")
            if -MAX_INTEGER <= number <= MAX_INTEGER and number == int(number):
                return int(number)
        self.oddity = self.oddity or (
            f"The file holds the number {excerpt(text)}. An export holds only small whole numbers."
        )
        return None
