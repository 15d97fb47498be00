"""The hash chain: each event's hash covers every event before it.

The hash is keyed. A hidden card has only 33 values, so a plain hash would give it away.
"""

import hmac
from collections.abc import Iterable, Mapping
from typing import Any

from msgspec import Struct
from msgspec.json import Encoder

from service.game import Event, Millis, Seed, data_of
from service.times import to_timestamp

#: The version of the chain and of the export.
FORMAT = 1

#: RFC 8785, byte for byte, given the ASCII keys and small whole numbers of our format. The rfc8785
#: library, which signs exports and which the tests hold this to, is too slow for every move.
canonical = Encoder(order="sorted").encode


class Entry(Struct, frozen=True):
    """An event in its place in a log."""

    version: int
    at: Millis
    event: Event
    hash: str

    def document(self, data: Mapping[str, Any] | None = None) -> dict[str, Any]:
        """The public form, with `data` in place of the whole data when some is hidden."""
        return {**_unhashed(self.version, self.at, self.event, data), "hash": self.hash}


def origin(game_id: str) -> str:
    """What the first event has in place of a previous hash."""
    return f"rami/{FORMAT}/{game_id}"


def link(chain_key: bytes, previous: str, unhashed: Mapping[str, Any]) -> str:
    """The hash of an event's public form, given without its `hash`."""
    return hmac.digest(chain_key, previous.encode() + canonical(unhashed), "sha256").hex()


def extend(
    seed: Seed, previous: str, version: int, events: Iterable[Event], at: Millis
) -> list[Entry]:
    """Entries for events that follow a log which ends at `version` with the hash `previous`."""
    key, entries = seed.chain_key, []
    for number, event in enumerate(events, start=version + 1):
        previous = link(key, previous, _unhashed(number, at, event))
        entries.append(Entry(number, at, event, previous))
    return entries


def _unhashed(
    version: int, at: Millis, event: Event, data: Mapping[str, Any] | None = None
) -> dict[str, Any]:
    return {
        "version": version,
        "type": event.type,
        "at": to_timestamp(at),
        "data": data or data_of(event),
    }
