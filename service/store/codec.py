"""How an event is stored: a JSON array of its time, its type and its fields in order.

Field names and timestamps as text would make a log much larger.
"""

from typing import Any

import msgspec

from service.audit.chain import Entry
from service.game import Seed, data_of, event_from
from service.game.events import EVENT_TYPES
from service.times import from_timestamp, to_timestamp


class Header(msgspec.Struct, frozen=True, omit_defaults=True):
    """What a log knows beyond its events. It is stored after the first, and never served."""

    seed: Seed
    portal_id: str
    #: The player who made the table, unless its portal or quick-play did.
    creator: str | None = None
    reference: str | None = None
    invite_code: str | None = None
    quick_play: bool = False


def encode(entry: Entry, header: Header) -> bytes:
    data = data_of(entry.event)
    if turn := data.get("next"):
        deadline = turn["deadline"]
        data["next"] = [turn["seat"], deadline and from_timestamp(deadline) - entry.at]
    row = [entry.at, entry.event.type, *data.values()]
    if entry.version == 1:
        row.append(msgspec.to_builtins(header) | {"seed": header.seed.secret.hex()})
    return msgspec.json.encode(row)


def decode(version: int, hash: bytes, payload: bytes) -> tuple[Entry, Header | None]:
    at, type_name, *values = msgspec.json.decode(payload)
    header = _decode_header(values.pop()) if version == 1 else None
    data = dict(zip(EVENT_TYPES[type_name].__struct_fields__, values, strict=False))
    if turn := data.get("next"):
        seat, allowed = turn
        data["next"] = {"seat": seat, "deadline": allowed and to_timestamp(at + allowed)}
    return Entry(version, at, event_from(type_name, data), hash.hex()), header


def _decode_header(stored: dict[str, Any]) -> Header:
    return Header(Seed(bytes.fromhex(stored.pop("seed"))), **stored)
