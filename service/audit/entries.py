"""From an export's events back to log entries, refusing any that is not exactly in form."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import msgspec

from service.audit.findings import Finding
from service.audit.quoting import excerpt, quoted
from service.eventsourcing.chain import Entry
from service.game import Created, Event, data_of, event_from
from service.game.events import EVENT_TYPES
from service.times import DAY, Millis, from_timestamp, to_timestamp

#: A deadline that follows this moment can still be written with a four-digit year.
_LAST_MOMENT = from_timestamp("9999-12-31T00:00:00Z") - DAY


class _Document(msgspec.Struct, forbid_unknown_fields=True):
    version: int
    type: str
    at: str
    data: dict[str, Any]
    hash: str


def read_entries(documents: Iterable[Any]) -> tuple[list[Entry[Event]], Finding | None]:
    """The entries up to the first malformed one, and what is wrong with that one."""
    entries: list[Entry[Event]] = []
    for version, document in enumerate(documents, start=1):
        try:
            entries.append(_entry(msgspec.convert(document, _Document)))
        except ValueError as error:
            detail = f"{excerpt(str(error))}."
            return entries, Finding("form", version, "The event is malformed.", detail)
    return entries, None


def _entry(document: _Document) -> Entry[Event]:
    if document.type not in EVENT_TYPES:
        raise ValueError(f"No event has the type {quoted(document.type)}")
    event = event_from(document.type, document.data)
    _require_same_fields(document.data, data_of(event), "data")
    if isinstance(event, Created):
        _require_same_fields(document.data["options"], data_of(event)["options"], "options")
    return Entry(document.version, _moment(document.at), event, document.hash)


def _require_same_fields(found: dict[str, Any], hashed: dict[str, Any], what: str) -> None:
    """A field at its default reads the same whether it is there or not, but only one is hashed."""
    if found.keys() != hashed.keys():
        name = min(found.keys() ^ hashed.keys())
        raise ValueError(f"Its {what} {'lack' if name in hashed else 'should not hold'} `{name}`")


def _moment(timestamp: str) -> Millis:
    with suppress(ValueError, TypeError):  # A time with no zone gives the second.
        at = from_timestamp(timestamp)
        if 0 <= at <= _LAST_MOMENT and to_timestamp(at) == timestamp:
            return at
    raise ValueError(f"{quoted(timestamp)} is not a time like 2026-01-31T09:30:00.000Z")
