"""Showing text that came from a file, which may be written to fool a terminal or its reader."""

import re

import msgspec

_LONGEST = 300
_PLAIN_WORD = re.compile(r"[A-Za-z0-9_-]{1,64}")


def printable(text: str) -> str:
    """The text on one line, with escape codes, direction marks and the like spelled out."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def excerpt(text: str) -> str:
    """Short, and in ASCII, so that a look-alike letter shows for what it is."""
    start = printable(text[:_LONGEST]).encode("ascii", "backslashreplace").decode()
    return start + ("..." if len(text) > _LONGEST else "")


def quoted(value: object) -> str:
    """A value as JSON, so that it is clear where it starts and ends."""
    return excerpt(msgspec.json.encode(value).decode())


def word(text: str) -> str:
    """An id or a card: as it is when it looks like one, and quoted otherwise."""
    return text if _PLAIN_WORD.fullmatch(text) else quoted(text)
