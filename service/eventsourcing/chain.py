"""The hash chain: each entry's hash covers its event and every event before it.

The hash is keyed. A hidden value may have only a few possibilities, and anyone could try them all
against a plain hash.
"""

import hmac
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any, Generic, Protocol, TypeVar

from msgspec import Struct
from msgspec.json import Encoder

from service.times import Millis, to_timestamp

#: The version of the chain and of the export.
FORMAT = 1

#: RFC 8785, byte for byte, given the ASCII keys and small whole numbers of our format. The tests
#: hold it to the rfc8785 library, which is too slow for every move.
canonical = Encoder(order="sorted").encode


class Typed(Protocol):
    """All that the machinery asks of an event."""

    @property
    def type(self) -> str: ...


E = TypeVar("E", bound=Typed)


class Entry(Struct, Generic[E], frozen=True):
    """An event in its place in a log."""

    version: int
    at: Millis
    event: E
    hash: str

    def document(self, data: Mapping[str, Any]) -> dict[str, Any]:
        """The public form. It shows `data` and no more, so the caller must say what may be seen."""
        return {**_unhashed(self.version, self.at, self.event, data), "hash": self.hash}


def origin(log_id: str) -> str:
    """What the first entry has in place of a previous hash."""
    return f"rami/{FORMAT}/{log_id}"


def link(key: bytes, previous: str, unhashed: Mapping[str, Any]) -> str:
    """The hash of an entry's public form, given without its `hash`."""
    mac = _keyed(key).copy()
    mac.update(previous.encode() + canonical(unhashed))
    return mac.hexdigest()


def extend(
    key: bytes,
    previous: str,
    version: int,
    events: Iterable[E],
    at: Millis,
    data_of: Callable[[E], Mapping[str, Any]],
) -> list[Entry[E]]:
    """Entries for events that follow a log which ends at `version` with the hash `previous`."""
    entries = []
    for number, event in enumerate(events, start=version + 1):
        previous = link(key, previous, _unhashed(number, at, event, data_of(event)))
        entries.append(Entry(number, at, event, previous))
    return entries


@lru_cache(maxsize=1024)
def _keyed(key: bytes) -> hmac.HMAC:
    """Setting up a key costs more than hashing an entry."""
    return hmac.new(key, digestmod="sha256")


def _unhashed(version: int, at: Millis, event: Typed, data: Mapping[str, Any]) -> dict[str, Any]:
    return {"version": version, "type": event.type, "at": to_timestamp(at), "data": data}
