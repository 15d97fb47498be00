"""How a game's event is stored: a JSON array of its time, its type and its fields in order.

Field names and timestamps as text would make a log much larger. Fields that have defaults follow
by name in one object, if any is written. In the first entry, the header comes last.
"""

from typing import Any

import msgspec

from service.eventsourcing.chain import Entry
from service.game import Event, Seed, data_of, event_from
from service.game.events import EVENT_TYPES
from service.game.table import Header
from service.times import from_timestamp, to_timestamp

_IN_ORDER = {
    name: [field.name for field in msgspec.structs.fields(kind) if field.required]
    for name, kind in EVENT_TYPES.items()
}


def encode(entry: Entry[Event], header: Header) -> bytes:
    data = data_of(entry.event)
    if turn := data.get("next"):
        deadline = turn["deadline"]
        data["next"] = [turn["seat"], deadline and from_timestamp(deadline) - entry.at]
    row = [entry.at, entry.event.type, *map(data.pop, _IN_ORDER[entry.event.type])]
    if data:
        row.append(data)
    if entry.version == 1:
        row.append(msgspec.to_builtins(header) | {"seed": header.seed.secret.hex()})
    return msgspec.json.encode(row)


def decode(version: int, hash: bytes, payload: bytes) -> tuple[Entry[Event], Header | None]:
    at, type_name, *values = msgspec.json.decode(payload)
    if type(at) is not int:
        raise ValueError("An entry starts with its time.")
    header = _decode_header(values.pop()) if version == 1 else None
    names = _IN_ORDER[type_name]
    data = values.pop() if len(values) > len(names) else {}
    data.update(zip(names, values, strict=True))
    if turn := data.get("next"):
        seat, allowed = turn
        data["next"] = {"seat": seat, "deadline": allowed and to_timestamp(at + allowed)}
    return Entry(version, at, event_from(type_name, data), hash.hex()), header


def _decode_header(stored: dict[str, Any]) -> Header:
    return Header(Seed(bytes.fromhex(stored.pop("seed"))), **stored)
