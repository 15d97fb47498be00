"""Undoing what a generated client does to a document that it parses and then writes out again.

It may spell times its own way, drop fields that are `null`, or write `null` for those that were
absent. None of that changes the record, and the signature shows whether it was undone rightly.
"""

import re
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.inspect import NoneType, UnionType, type_info

from service.game import Created, Next, Options
from service.game.events import EVENT_TYPES
from service.game.versions import RULES
from service.times import from_timestamp, to_timestamp

#: RFC 3339, with nothing finer than a millisecond but zeros.
_TIME = re.compile(
    r"[0-9-]{10}[T ][0-9:]{5}(:[0-9]{2}(\.[0-9]{1,3}0{0,6})?)?(Z|[+-][0-9]{2}:?[0-9]{2})"
)


def usual_time(value: Any) -> Any:
    """The same moment as Rami writes it. Anything else is given back as it is."""
    if isinstance(value, str) and _TIME.fullmatch(value):
        with suppress(ValueError, OverflowError):
            return to_timestamp(from_timestamp(value))
    return value


def usual_event(event: Any) -> Any:
    match event:
        case {"type": str(type), "at": at, "data": dict(data)} if type in EVENT_TYPES:
            data = _with_usual_nulls(data, _null_fields(type, data))
            if isinstance(turn := data.get("next"), dict):
                turn = _with_usual_nulls(turn, ["deadline"])
                data["next"] = {**turn, "deadline": usual_time(turn["deadline"])}
            if isinstance(options := data.get("options"), dict):
                data["options"] = _with_usual_nulls(options, [])
            return {**event, "at": usual_time(at), "data": data}
    return event


def _with_usual_nulls(data: dict[str, Any], may_be_null: list[str]) -> dict[str, Any]:
    """A name that no event has is kept, even with `null`: no client would have added it."""
    kept = {name: v for name, v in data.items() if v is not None or name not in _KNOWN_NAMES}
    return dict.fromkeys(may_be_null) | kept


def _null_fields(type: str, data: dict[str, Any]) -> list[str]:
    """The fields that are written even when they are `null`."""
    version = data.get("rules_version")
    rules = RULES.get(version) if type == Created.type and isinstance(version, int) else None
    return _NULL_FIELDS[type] + (_nullable(Created, rules.created) if rules else [])


def _nullable(kind: Any, among: tuple[str, ...] = ()) -> list[str]:
    return [
        field.name
        for field in msgspec.structs.fields(kind)
        if (field.name in among if among else field.required)
        and isinstance(union := type_info(field.type), UnionType)
        and NoneType() in union.types
    ]


_NULL_FIELDS = {type: _nullable(kind) for type, kind in EVENT_TYPES.items()}
_KNOWN_NAMES = {
    name for kind in (*EVENT_TYPES.values(), Next, Options) for name in kind.__struct_fields__
}
