"""What has happened. An event records its outcome, so replay needs no randomness and no rules.

The fields are the `data` of the public format, name for name. Logs are stored by field position:
add fields at the end only.
"""

from typing import Any, ClassVar, Literal, get_args

import msgspec

from service.game.cards import Card, Cards, Pile
from service.game.setup import Deal, Difficulty, Options

RULES_VERSION = 1

ForfeitReason = Literal["resigned", "timeouts", "removed"]
EndReason = Literal["points", "forfeit", "stalemate", "abandoned", "cancelled"]


class _Record(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Next(_Record, frozen=True):
    """The turn that an event opens. An untimed turn has no deadline."""

    seat: int
    deadline: str | None


class Created(_Record, frozen=True):
    type: ClassVar[str] = "created"
    game_id: str
    rules_version: int
    level: int
    players: int
    options: Options
    scripted: bool
    deals: tuple[Deal, ...] | None
    seed_commitment: str
    leader: int | None


class Joined(_Record, frozen=True):
    type: ClassVar[str] = "joined"
    seat: int
    player_id: str | None
    difficulty: Difficulty | None


class Left(_Record, frozen=True):
    type: ClassVar[str] = "left"
    seat: int
    player_id: str | None
    difficulty: Difficulty | None


class Dealt(_Record, frozen=True):
    type: ClassVar[str] = "dealt"
    round: int
    leader: int
    hands: tuple[Cards, ...]
    face_up: Card
    stock: Cards
    next: Next


class Drew(_Record, frozen=True):
    type: ClassVar[str] = "drew"
    seat: int
    pile: Pile
    card: Card


class Reshuffled(_Record, frozen=True):
    """The discard pile was turned over to make a new stock, shuffled or not."""

    type: ClassVar[str] = "reshuffled"
    stock_size: int
    stock: Cards


class Discarded(_Record, frozen=True):
    type: ClassVar[str] = "discarded"
    seat: int
    card: Card
    next: Next | None


class Rami(_Record, frozen=True):
    type: ClassVar[str] = "rami"
    seat: int
    runs: tuple[Cards, ...]
    chameleon_as: int | None


class TimedOut(_Record, frozen=True):
    type: ClassVar[str] = "timed_out"
    seat: int


class Forfeited(_Record, frozen=True):
    type: ClassVar[str] = "forfeited"
    seat: int
    reason: ForfeitReason
    cards: Cards
    next: Next | None


class Stalemate(_Record, frozen=True):
    type: ClassVar[str] = "stalemate"
    round: int


class Ended(_Record, frozen=True):
    type: ClassVar[str] = "ended"
    winner: int | None
    reason: EndReason


Event = (
    Created
    | Joined
    | Left
    | Dealt
    | Drew
    | Reshuffled
    | Discarded
    | Rami
    | TimedOut
    | Forfeited
    | Stalemate
    | Ended
)

EVENT_TYPES: dict[str, type[Event]] = {kind.type: kind for kind in get_args(Event)}


def data_of(event: Event) -> dict[str, Any]:
    """The event's `data`, with nothing hidden."""
    data: dict[str, Any] = msgspec.to_builtins(event)
    return data


def event_from(type_name: str, data: object) -> Event:
    """The reverse of `data_of`. Raises `KeyError` or `msgspec.ValidationError`."""
    return msgspec.convert(data, EVENT_TYPES[type_name])
