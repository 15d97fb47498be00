"""Strict fields for requests, whose errors say what to send instead."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any

from marshmallow import ValidationError, fields, validate

from service import ids
from service.game import ALL_CARDS

MAX_NAME_LENGTH = 40

#: Characters that reorder the text around them, and could make one name pass for another.
_DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_BLANK_LETTERS = frozenset("\u115f\u1160\u2800\u3164\uffa0")


def about(description: str, required: bool = False, **spec: Any) -> dict[str, Any]:
    """A field's options. An optional field takes `null` as omitted."""
    metadata = {"description": description, **spec}
    return {"required": required, "allow_none": not required, "metadata": metadata}


def whole_number(allowed: range, **options: Any) -> fields.Integer:
    message = f"Send a whole number from {allowed[0]} to {allowed[-1]}"
    return fields.Integer(
        strict=options.pop("strict", True),
        validate=validate.Range(allowed[0], allowed[-1], error=f"{message}."),
        error_messages={"invalid": f"{message}, without quotes."},
        **options,
    )


def choice(choices: Iterable[str], **options: Any) -> fields.String:
    choices = list(choices)
    message = f"Send one of: {', '.join(choices)}."
    return fields.String(
        validate=validate.OneOf(choices, error=message),
        error_messages={"invalid": message},
        **options,
    )


def text(shortest: int, longest: int, **options: Any) -> fields.String:
    length = validate.Length(shortest, longest, error="Send {min} to {max} characters.")
    return fields.String(validate=[length, _refuse_control_characters], **options)


def shaped(pattern: str, message: str, **options: Any) -> fields.String:
    def check(value: str) -> None:
        if not re.fullmatch(pattern, value):
            raise ValidationError(message)

    options.setdefault("metadata", {})["pattern"] = f"^{pattern}$"
    return fields.String(validate=check, **options)


def player_id(**options: Any) -> fields.String:
    return shaped(ids.ID_PATTERN, "Send a player's `id`, as the service gave it.", **options)


class CardField(fields.String):
    def __init__(self, **options: Any) -> None:
        # A pattern and not an enum, so that a generated client can send back a card that it got.
        options.setdefault("metadata", {})["pattern"] = "^(C|[12]?[0-9]|3[01])$"
        super().__init__(**options)

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> str:
        if not isinstance(value, str):
            example = str(value) if type(value) is int and str(value) in ALL_CARDS else "7"
            raise ValidationError(f'A card is a string: send "{example}".')
        if value not in ALL_CARDS:
            raise ValidationError('A card is "0" to "31", or "C" for the Chameleon.')
        return value


class NameField(fields.String):
    def __init__(self, **options: Any) -> None:
        length = validate.Length(1, MAX_NAME_LENGTH, error="A name has {min} to {max} characters.")
        super().__init__(validate=length, **options)

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> str:
        name = super()._deserialize(value, attr, data, **kwargs)
        _refuse_control_characters(name)
        if not any(unicodedata.category(c)[0] not in "ZM" and not _is_blank(c) for c in name):
            raise ValidationError("A name cannot be empty.")
        return name.strip()


def _is_blank(character: str) -> bool:
    return character in _BLANK_LETTERS or unicodedata.category(character) == "Cf"


def _refuse_control_characters(value: str) -> None:
    for character in value:
        if (
            unicodedata.category(character) in ("Cc", "Zl", "Zp")
            or character in _DIRECTION_CONTROLS
        ):
            raise ValidationError(f"Remove the control character U+{ord(character):04X}.")
