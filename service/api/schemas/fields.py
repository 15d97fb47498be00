"""Strict fields for requests, whose errors say what to send instead."""

import re
from collections.abc import Iterable
from typing import Any

import regex
from marshmallow import ValidationError, fields, validate

from service import ids
from service.game import ALL_CARDS
from service.times import Millis, from_timestamp

MAX_NAME_LENGTH = 40

#: Controls, line breaks, and what reorders the text around it so that one name passes for another.
_CONTROL = regex.compile(
    r"[\p{Cc}\p{Zl}\p{Zp}\p{bc=LRE}\p{bc=RLE}\p{bc=LRO}\p{bc=RLO}\p{bc=PDF}"
    r"\p{bc=LRI}\p{bc=RLI}\p{bc=FSI}\p{bc=PDI}]"
)
#: Unicode has no property for its two symbols that are drawn as blanks, so those are named.
_VISIBLE = regex.compile(
    r"[^\p{Default_Ignorable_Code_Point}\p{Noncharacter_Code_Point}\p{Z}\p{M}\p{Cf}"
    r"\N{BRAILLE PATTERN BLANK}\N{MUSICAL SYMBOL NULL NOTEHEAD}]"
)


def about(description: str, required: bool = False, **spec: Any) -> dict[str, Any]:
    """A field's options. An optional field takes `null` as omitted."""
    metadata = {"description": description, **spec}
    return {"required": required, "allow_none": not required, "metadata": metadata}


def whole_number(allowed: range, **options: Any) -> fields.Integer:
    message = f"Send a whole number from {allowed[0]} to {allowed[-1]}"
    return _WholeNumber(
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


def switch(description: str) -> fields.Raw:
    """Only `true` or `false`. marshmallow's own field also takes 1, "yes" and the like."""
    is_bool = validate.Equal(bool, error="Send true or false.")
    return fields.Raw(
        validate=lambda value: is_bool(type(value)), **about(description, type="boolean")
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
        if not _VISIBLE.search(name):
            raise ValidationError("A name cannot be empty.")
        return name.strip()


class BoundedList(fields.List[Any]):
    """Refuses a long list unread, and stops at the first bad item: a refusal must be cheap."""

    def __init__(self, item: fields.Field[Any], longest: int, **options: Any) -> None:
        options.setdefault("metadata", {})["maxItems"] = self._longest = longest
        super().__init__(item, **options)

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> list[Any]:
        if not isinstance(value, list):
            raise self.make_error("invalid")
        if len(value) > self._longest:
            raise ValidationError(f"Send at most {self._longest}.")
        items = []
        for index, item in enumerate(value):
            try:
                items.append(self.inner.deserialize(item, **kwargs))
            except ValidationError as error:
                raise ValidationError({index: error.messages}) from None
        return items


class _WholeNumber(fields.Integer):
    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> int:
        """In JSON Schema `4.0` is an integer, and some clients write every number that way."""
        whole = int(value) if type(value) is float and value.is_integer() else value
        return super()._deserialize(whole, attr, data, **kwargs)


def _refuse_control_characters(value: str) -> None:
    if found := _CONTROL.search(value):
        raise ValidationError(f"Remove the control character U+{ord(found[0]):04X}.")


_BAD_TIME = "Send a time with its zone, such as 2026-01-01T00:00:00Z. In a URL, + is written %2B."


class Moment(fields.String):
    def __init__(self, description: str) -> None:
        super().__init__(metadata={"description": description, "format": "date-time"})

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> Any:
        try:
            moment: Millis = from_timestamp(value.upper())
        except (ValueError, TypeError, OverflowError):
            raise ValidationError(_BAD_TIME) from None
        return moment
