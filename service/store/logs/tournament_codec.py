"""How a tournament's event is stored: a JSON array of its time, its type and its data.

In the first entry, the header follows. Tournaments are few, so fields keep their names.
"""

import msgspec

from service.eventsourcing.chain import Entry
from service.tournament import Event, data_of, event_from
from service.tournament.aggregate import Header


def encode(entry: Entry[Event], header: Header) -> bytes:
    row = [entry.at, entry.event.type, data_of(entry.event)]
    return msgspec.json.encode([*row, header] if entry.version == 1 else row)


def decode(version: int, hash: bytes, payload: bytes) -> tuple[Entry[Event], Header | None]:
    at, type_name, data, *rest = msgspec.json.decode(payload)
    header = msgspec.convert(rest[0], Header) if version == 1 else None
    event = event_from(type_name, data)
    return Entry(version, msgspec.convert(at, int), event, hash.hex()), header
