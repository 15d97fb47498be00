"""From a file's bytes to JSON, however it was saved, and within limits."""

import json
import re
from collections import Counter
from decimal import Decimal, InvalidOperation
from typing import Any, BinaryIO, NamedTuple

from service.audit.quoting import excerpt

# The longest legal game has some 130,000 events. The limits leave room for it, indented and in
# UTF-16; tests/audit/test_reading.py does the sum.
MAX_BYTES = 256 * 2**20
MAX_VALUES = 3_000_000
MAX_DEPTH = 16
#: Past this, JSON parsers round.
MAX_INTEGER = 2**53 - 1

_CHUNK = 2**20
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
    text = _decode(_read(file))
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


def _read(file: BinaryIO) -> bytearray:
    too_large = Unreadable(f"The file is over {MAX_BYTES >> 20} MiB, larger than any game.")
    if file.seekable():
        start = file.tell()
        if file.seek(0, 2) - start > MAX_BYTES:
            raise too_large
        file.seek(start)
    raw = bytearray()
    while chunk := file.read(_CHUNK):
        raw += chunk
        if len(raw) > MAX_BYTES:
            raise too_large
    return raw


def _decode(raw: bytearray) -> str:
    if raw.startswith(_ARCHIVES):
        raise Unreadable("The file is compressed. Unpack it first.")
    try:
        # Tools that each add a byte order mark can leave several.
        return raw.decode(json.detect_encoding(raw)).lstrip("\ufeff")
    except UnicodeDecodeError as error:
        if error.reason in ("truncated data", "unexpected end of data"):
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
