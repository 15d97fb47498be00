"""Undoing what a generated client does to a document that it parses and then writes out again.

It may spell times its own way, drop fields that are `null`, or write `null` for those that were
absent. None of that changes the record, and the signature shows whether it was undone rightly.
"""

import re
from contextlib import suppress
from typing import Any

from msgspec.structs import fields

from service.game import Next, Options, data_of, event_from
from service.game.events import EVENT_TYPES
from service.times import from_timestamp, to_timestamp

SAVE_AS_SENT = "That is no sign of cheating. Save the answer as the server sends it, as curl does."

#: RFC 3339, with nothing finer than a millisecond but zeros.
_TIME = re.compile(
    r"[0-9-]{10}[T ][0-9:]{5}(:[0-9]{2}(\.[0-9]{1,3}0{0,6})?)?(Z|[+-][0-9]{2}:?[0-9]{2})"
)
_KNOWN_NAMES = {
    name for kind in (*EVENT_TYPES.values(), Next, Options) for name in kind.__struct_fields__
}


def usual_time(value: Any) -> Any:
    """The same moment as Rami writes it. Anything else is given back as it is."""
    if isinstance(value, str) and _TIME.fullmatch(value):
        with suppress(ValueError, OverflowError):
            return to_timestamp(from_timestamp(value))
    return value


def usual_event(event: Any) -> Any:
    """An event that cannot be parsed keeps its `data`, for the audit to refuse."""
    match event:
        case {"type": str(type), "at": at, "data": dict(data)} if type in EVENT_TYPES:
            with suppress(ValueError):
                data = _usual_data(type, _without_nulls(data))
            return {**event, "at": usual_time(at), "data": data}
    return event


def _usual_data(type: str, data: dict[str, Any]) -> dict[str, Any]:
    if isinstance(turn := data.get("next"), dict):
        turn["deadline"] = usual_time(turn.get("deadline"))
    required = dict.fromkeys(field.name for field in fields(EVENT_TYPES[type]) if field.required)
    written = data_of(event_from(type, required | data))
    return {name: None for name, value in written.items() if value is None} | data


def _without_nulls(data: dict[str, Any]) -> dict[str, Any]:
    """A name that no event has is kept, even with `null`: no client would have added it."""
    return {
        name: _without_nulls(value) if isinstance(value, dict) else value
        for name, value in data.items()
        if value is not None or name not in _KNOWN_NAMES
    }
