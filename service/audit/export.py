"""The export: an ended game's whole log, with its seed, under the server's signature."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import msgspec

from service.audit.keyring import Keyring
from service.audit.quoting import quoted
from service.audit.reading import Unreadable, parse_json
from service.audit.respelling import SAVE_AS_SENT, usual_event
from service.eventsourcing.chain import FORMAT, Entry, canonical
from service.game import Event, Seed, data_of
from service.game.versions import RULES_VERSION

_FIELDS = ("format", "game_id", "seed", "events", "key_id", "signature")
_HEX_DIGITS = {"seed": 64, "key_id": 64, "signature": 128}
_LONGEST_ID = 200
_UPGRADE = "Upgrade Rami to check it."


@dataclass(frozen=True, repr=False)
class Export:
    """An export as read from a file. Nothing in it has been verified."""

    game_id: str
    seed: Seed
    events: list[Any]
    key_id: str
    signature: str
    #: What the signature is said to cover.
    signed: bytes


class Envelope(NamedTuple):
    """What an export holds beside its events. It reveals the seed, so the game must have ended."""

    game_id: str
    seed: Seed
    key_id: str

    def sign(self, events: Iterable[bytes], keyring: Keyring) -> str:
        # In RFC 8785's order, `events` comes before every other field.
        rest = canonical(self._members())[1:]
        return keyring.sign(b"".join([b'{"events":[', *events, b"],", rest]))

    def around(self, events: Iterable[bytes], signature: str) -> Iterator[bytes]:
        """The export's JSON, in pieces."""
        yield msgspec.json.encode(self._members())[:-1] + b',"events":['
        yield from events
        yield b'],"signature":"%b"}' % signature.encode()

    def _members(self) -> dict[str, Any]:
        seed = self.seed.secret.hex()
        return {"format": FORMAT, "game_id": self.game_id, "seed": seed, "key_id": self.key_id}


def events_text(pages: Iterable[Sequence[Entry[Event]]]) -> Iterator[bytes]:
    """The items of `events`, in canonical form and with nothing hidden, a page at a time."""
    for number, page in enumerate(pages):
        items = canonical([entry.document(data_of(entry.event)) for entry in page])[1:-1]
        yield b"," + items if number else items


def parse_export(text: str) -> Export:
    """Raises `Unreadable`, as the next does."""
    return export_from(parse_json(text, _require_an_export))


def export_from(document: Any) -> Export:
    _require_an_export(document)
    signature = document.pop("signature", None)
    try:
        signed = canonical(document)
    except UnicodeError:
        raise Unreadable("The file holds a string that is not valid Unicode.") from None
    _check_fields({**document, "signature": signature})
    seed = Seed(bytes.fromhex(document["seed"]))
    return Export(
        document["game_id"], seed, document["events"], document["key_id"], signature, signed
    )


def respelled(export: Export) -> Export:
    """The export as the server would have written it, if a client has written it out again."""
    events = list(map(usual_event, export.events))
    if events == export.events:
        return export
    members = Envelope(export.game_id, export.seed, export.key_id)._members()
    return replace(export, events=events, signed=canonical({**members, "events": events}))


def _require_an_export(document: Any) -> None:
    match document:
        case {"type": "checkpoint"}:
            raise Unreadable(
                "This is a checkpoint, to give with --checkpoint, or a bundle cut off after one."
            )
        case {"format": int(format)} if format > FORMAT and document.keys() & _FIELDS[1:]:
            raise Unreadable(f"The export is in format {format}, newer than {FORMAT}. {_UPGRADE}")
        case {"events": [{"data": {"rules_version": int(rules)}}, *_]} if rules > RULES_VERSION:
            raise Unreadable(
                f"The game follows rules version {rules}, newer than {RULES_VERSION}. {_UPGRADE}"
            )
        case {"gameId": _, "events": _}:
            raise Unreadable(f"A client has renamed the export's fields. {SAVE_AS_SENT}")
        case dict() if len(document.keys() & _FIELDS) >= len(_FIELDS) / 2:
            return
        case {"code": str(code), "status": int()} if re.fullmatch(r"[a-z_]{1,64}", code):
            raise Unreadable(f"This is not an export, but an error from the server: {code}.")
        case {"keys": list()}:
            raise Unreadable("This is not an export, but a set of keys. Give it with --keys.")
    raise Unreadable("This JSON is not a Rami export. Get one from /v1/games/{id}/export.")


def _check_fields(document: dict[str, Any]) -> None:
    if missing := [name for name in _FIELDS if document.get(name) is None]:
        raise Unreadable(f"The export lacks its {' and its '.join(missing)}.")
    if type(document["format"]) is not int or document["format"] != FORMAT:
        raise Unreadable(f"The export's format is {quoted(document['format'])}, not {FORMAT}.")
    if unknown := [name for name in document if name not in _FIELDS]:
        raise Unreadable(f"The field {quoted(unknown[0])} has been added to the export.")
    for name, digits in _HEX_DIGITS.items():
        value = document[name]
        if not (isinstance(value, str) and re.fullmatch(f"[0-9a-f]{{{digits}}}", value)):
            raise Unreadable(f"The export's {name} is not {digits} lowercase hex digits.")
    if not isinstance(document["game_id"], str):
        raise Unreadable("The export's game_id is not a string.")
    if len(document["game_id"]) > _LONGEST_ID:
        raise Unreadable(f"The export's game_id is over {_LONGEST_ID} characters long.")
    if not isinstance(document["events"], list):
        raise Unreadable("The export's events are not a list.")
