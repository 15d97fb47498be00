"""A schema for each type of event, made from the event's own class.

Answers are typed as `Event`, whose `data` is any object, so a type that a client has never heard of
still parses. A client that knows the `type` narrows to the schema for it.
"""

from typing import Any

from msgspec import inspect

from service.game.events import EVENT_TYPES, Event
from service.game.setup import Options
from service.game.versions import RULES

Schema = dict[str, Any]

#: What each field of an event means, by its name.
_MEANINGS = {
    "game_id": "The game's id.",
    "rules_version": "The version of the rules that the game is played under.",
    "level": "See `/v1/levels`.",
    "players": "The number of seats.",
    "options": "As chosen at creation. A log of older rules lacks those that came later.",
    "scripted": "Its creator chose the cards, or it is for practice.",
    "practice": "The skill that its deals are made for.",
    "deals": "The cards that its creator chose. Hidden until the end.",
    "seed_commitment": "The SHA-256 of the seed that the export reveals.",
    "bots_version": "The version of the bots.",
    "portal_id": "The game's portal.",
    "creator_id": "The player who made the table.",
    "quick_play": "Quick-play made the table.",
    "tournament_id": "The tournament that made the game.",
    "group_id": "Stands for the table's group.",
    "rematch_of": "The game that this one follows.",
    "leader": "The seat that plays first. In `created`, only a rematch names one.",
    "seat": "Counted from 0.",
    "player_id": "For a human.",
    "difficulty": "For a bot.",
    "ready_when_online": "The player's client does not know the ready check.",
    "always_ready": "Only under rules 2: the player skips the ready check.",
    "entropy": "What the player added to the seed.",
    "round": "Counted from 1.",
    "hands": "One for each seat. In `dealt`, others' are hidden until the end.",
    "face_up": "Starts the discard pile.",
    "stock": "Top card first. Hidden until the end.",
    "stock_size": "The whole discard pile is now the stock.",
    "pile": "Where the card was drawn from.",
    "card": "The card. One that another drew from the stock is hidden until the end.",
    "next": "The turn that the event opens.",
    "deadline": "In RFC 3339. Null when untimed.",
    "runs": "The winning hand.",
    "chameleon_as": "The number that the Chameleon stood for.",
    "cards": "The hand, now under the stock. Hidden until the end.",
    "reason": "Why. In `left`, only if it was not by choice.",
    "winner": "A seat.",
}
_PLAIN = {inspect.StrType: "string", inspect.IntType: "integer", inspect.BoolType: "boolean"}


def add_event_types(schemas: dict[str, Schema]) -> None:
    mapping = {}
    for type_name, kind in EVENT_TYPES.items():
        name = kind.__name__
        schemas[f"{name}Data"] = _data(kind, schemas)
        schemas[f"{name}Event"] = schemas["Event"] | {
            "properties": schemas["Event"]["properties"]
            | {
                "type": {"type": "string", "enum": [type_name], "description": "Its type."},
                "data": _ref(f"{name}Data") | {"description": "Its fields."},
            }
        }
        mapping[type_name] = _ref(f"{name}Event")["$ref"]
    schemas["KnownEvent"] = {
        "description": "An Event of one of today's types. Check `type` first: more will come.",
        "oneOf": [{"$ref": ref} for ref in mapping.values()],
        "discriminator": {"propertyName": "type", "mapping": mapping},
    }
    schemas["Event"]["x-narrows-to"] = _ref("KnownEvent")


def _data(kind: type[Event], schemas: dict[str, Schema]) -> Schema:
    data = _object(kind, schemas)
    for name, field in data["properties"].items():
        if name == "hands":  # A player sees their own, so it is the other hands that are null.
            field["items"] = _or_null(field["items"])
        elif name not in kind.public:
            data["properties"][name] = _or_null(field)
    return data


def _object(kind: type, schemas: dict[str, Schema]) -> Schema:
    struct = inspect.type_info(kind)
    assert isinstance(struct, inspect.StructType)
    properties = {}
    for field in struct.fields:
        schema = _schema(field.type, schemas)
        meaning = _MEANINGS.get(field.name, "")
        if meaning and (values := schema.get("x-extensible-enum")):
            meaning += f" Today one of: {', '.join(values)}."
        properties[field.name] = schema | {"description": meaning}
    required = [field.name for field in struct.fields if field.required]
    return {"type": "object", "properties": properties, "required": required}


def _schema(kind: inspect.Type, schemas: dict[str, Schema]) -> Schema:
    """It adds to `schemas` those that it refers to."""
    match kind:
        case inspect.UnionType(types=(inner, inspect.NoneType())):
            return _or_null(_schema(inner, schemas))
        case inspect.VarTupleType(item_type=item):
            return {"type": "array", "items": _schema(item, schemas)}
        case inspect.LiteralType(values=values):
            return {"type": "string", "x-extensible-enum": list(values)}
        case inspect.StructType(cls=cls) if cls is Options:
            schemas["LoggedOptions"] = schemas["Options"] | {"required": list(RULES[1].options)}
            return _ref("LoggedOptions")
        case inspect.StructType(cls=cls):
            name = {"Next": "NextTurn"}.get(cls.__name__, cls.__name__)
            schemas[name] = _object(cls, schemas)
            return _ref(name)
    return {"type": _PLAIN[type(kind)]}


def _or_null(schema: Schema) -> Schema:
    if "$ref" in schema:
        return {"anyOf": [schema, {"type": "null"}]}
    is_plain = isinstance(schema.get("type"), str)
    return schema | {"type": [schema["type"], "null"]} if is_plain else schema


def _ref(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}
