"""A schema for each type of event, made from the events themselves and from `EventData`.

Answers stay typed as `Event`, which parses a type that a client has never heard of. A client that
knows the `type` narrows to the schema for it.
"""

from types import NoneType
from typing import Any, get_args

import msgspec

from service.game.events import EVENT_TYPES, Event

_SCHEMAS = "#/components/schemas"


def add_event_types(schemas: dict[str, Any]) -> None:
    mapping = {}
    for type_name, kind in EVENT_TYPES.items():
        name = kind.__name__
        schemas[f"{name}Data"] = _data(kind, schemas["EventData"]["properties"])
        schemas[f"{name}Event"] = schemas["Event"] | {
            "properties": schemas["Event"]["properties"]
            | {
                "type": {"type": "string", "enum": [type_name], "description": "Its type."},
                "data": {"$ref": f"{_SCHEMAS}/{name}Data", "description": "Its fields."},
            }
        }
        mapping[type_name] = f"{_SCHEMAS}/{name}Event"
    schemas["KnownEvent"] = {
        "description": "An Event of one of today's types. Check `type` first: more will come.",
        "oneOf": [{"$ref": ref} for ref in mapping.values()],
        "discriminator": {"propertyName": "type", "mapping": mapping},
    }
    schemas["Event"]["x-narrows-to"] = {"$ref": f"{_SCHEMAS}/KnownEvent"}


def _data(kind: type[Event], any_events: dict[str, Any]) -> dict[str, Any]:
    fields = msgspec.structs.fields(kind)
    properties = {}
    for field in fields:
        schema = any_events[field.name]
        may_be_null = field.name not in kind.public or NoneType in get_args(field.type)
        properties[field.name] = schema if may_be_null else _never_null(schema)
    required = [field.name for field in fields if field.required]
    return {"type": "object", "properties": properties, "required": required}


def _never_null(schema: dict[str, Any]) -> dict[str, Any]:
    if "anyOf" in schema:
        return {"description": schema["description"], **schema["anyOf"][0]}
    return schema | {"type": schema["type"][0]} if isinstance(schema.get("type"), list) else schema
