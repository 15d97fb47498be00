"""From a file's bytes to JSON, however it was saved, and within limits."""

import codecs
import json
import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal, InvalidOperation
from itertools import chain
from typing import Any, BinaryIO, NamedTuple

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
_ARCHIVES = (b"\x1f\x8b", b"PK\x03\x04", b"\x28\xb5\x2f\xfd", b"\xfd7zXZ", b"BZh")
_UNFINISHED_VALUE = re.compile(r"(-|n|nu|nul|t|tr|tru|f|fa|fal|fals)?\s*")
_CUT_SHORT = "The file is truncated: it stops in the middle. Download or copy it again."
_TOO_DEEP = f"The file is nested more than {MAX_DEPTH} levels deep, which no export is."


class Unreadable(Exception):
    """The file cannot be judged at all. The message names the cause."""


class Parsed(NamedTuple):
    value: Any
    #: The first thing met that no export holds. It is left to the caller to raise, since
    #: "this is some other kind of file" is the better message where it applies.
    oddity: str | None


def read_json(file: BinaryIO) -> Parsed:
    return parse_json(read_text(file))


def parse_json(text: str) -> Parsed:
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
    return Parsed(value, parser.oddity)


def read_text(file: BinaryIO) -> str:
    """Decoded a chunk at a time, so that a file is refused before it has filled the memory."""
    pieces, size = list[str](), 0
    for piece in _decoded(_chunks(file)):
        # No JSON string holds a line break, so this is only ever indentation. It stays at first,
        # so that an error's column is right in a file of any usual size.
        pieces.append(_INDENTATION.sub("\n", piece) if size > 4 * _CHUNK else piece)
        if (size := size + len(pieces[-1])) > MAX_CHARACTERS:
            raise Unreadable(TOO_LONG)
    # Tools that each add a byte order mark can leave several.
    return "".join(pieces).lstrip("\ufeff")


def _chunks(file: BinaryIO) -> Iterator[bytes]:
    too_large = Unreadable(f"The file is over {MAX_BYTES >> 20} MiB, larger than any game.")
    size = 0
    if file.seekable():
        start = file.tell()
        if file.seek(0, 2) - start > MAX_BYTES:
            raise too_large
        file.seek(start)
    while chunk := file.read(_CHUNK):
        if (size := size + len(chunk)) > MAX_BYTES:
            raise too_large
        yield chunk


def _decoded(chunks: Iterator[bytes]) -> Iterator[str]:
    if (first := next(chunks, b"")).startswith(_ARCHIVES):
        raise Unreadable("The file is compressed. Unpack it first.")
    try:
        yield from codecs.iterdecode(chain([first], chunks), json.detect_encoding(first))
    except UnicodeError as error:
        if getattr(error, "reason", "") in ("truncated data", "unexpected end of data"):
            raise Unreadable(_CUT_SHORT) from None
        raise Unreadable("The file is not text in UTF-8, UTF-16 or UTF-32.") from None


def _why_not_json(text: str, error: json.JSONDecodeError) -> str:
    place = f"line {error.lineno}, column {error.colno}"
    first = text.lstrip()[:1]
    if not first:
        return "The file is empty."
    if first == "<":
        return "The file is HTML or XML, not JSON. An error page may have been saved instead."
    if first not in "{[":
        return f'The file is not JSON: it starts with "{excerpt(text.lstrip()[:20])}".'
    if error.msg == "Extra data":
        return f"The file goes on after its JSON ends, at {place}. Keep one document in a file."
    if error.msg.startswith("Unterminated") or _UNFINISHED_VALUE.fullmatch(text, error.pos):
        return _CUT_SHORT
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
        try:
            number = Decimal(text if len(text) <= _LONGEST_NUMBER else "NaN")
            if -MAX_INTEGER <= number <= MAX_INTEGER and number == int(number):
                return int(number)
        except InvalidOperation:
            pass
        self.oddity = self.oddity or (
            f"The file holds the number {excerpt(text)}. An export holds only small whole numbers."
        )
        return None
