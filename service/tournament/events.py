"""What has happened in a tournament.

An event records its outcome, so replay neither pairs a round again nor reads a game.
"""

from typing import Any, ClassVar, Literal, get_args

import msgspec

from service.game import Options
from service.game.versions import RULES, chosen

#: A draw is worth half a point. Counting halves keeps every sum a whole number.
HalfPoints = int

WithdrawalReason = Literal["left", "removed"]
EndReason = Literal["completed", "cancelled", "abandoned"]


class _Record(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Pairing(_Record, frozen=True):
    game_id: str
    #: By seat. A player who is alone here plays a bot, which takes the second seat.
    player_ids: tuple[str, ...]
    #: The seat that plays first.
    leader: int


class Created(_Record, frozen=True):
    type: ClassVar[str] = "created"
    tournament_id: str
    portal_id: str
    level: int
    round_count: int
    options: Options
    organiser_id: str | None
    group_id: str | None


class Entered(_Record, frozen=True):
    type: ClassVar[str] = "entered"
    player_id: str


class Withdrew(_Record, frozen=True):
    type: ClassVar[str] = "withdrew"
    player_id: str
    reason: WithdrawalReason


class Paired(_Record, frozen=True):
    """Who plays whom. It is logged before any game is made, so a crash cannot change it."""

    type: ClassVar[str] = "paired"
    round: int
    pairings: tuple[Pairing, ...]


class Opened(_Record, frozen=True):
    """The round's games have been made, so players can be told of them."""

    type: ClassVar[str] = "opened"
    round: int


class Scored(_Record, frozen=True):
    type: ClassVar[str] = "scored"
    game_id: str
    #: In the order of the pairing's `player_ids`.
    half_points: tuple[HalfPoints, ...]


class Stopped(_Record, frozen=True):
    """The organiser cut the round short."""

    type: ClassVar[str] = "stopped"
    round: int


class Ended(_Record, frozen=True):
    type: ClassVar[str] = "ended"
    winner_id: str | None
    reason: EndReason


Event = Created | Entered | Withdrew | Paired | Opened | Scored | Stopped | Ended

EVENT_TYPES: dict[str, type[Event]] = {kind.type: kind for kind in get_args(Event)}


def data_of(event: Event) -> dict[str, Any]:
    data: dict[str, Any] = msgspec.to_builtins(event)
    if isinstance(event, Created):
        # Old logs keep their hashes only if newer options are left out while at their defaults.
        written = chosen(event.options).union(RULES[2].options)
        data["options"] = {name: v for name, v in data["options"].items() if name in written}
    return data


def event_from(type_name: str, data: object) -> Event:
    """The reverse of `data_of`. Raises `KeyError` or `msgspec.ValidationError`."""
    return msgspec.convert(data, EVENT_TYPES[type_name])
