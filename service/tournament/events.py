"""What has happened in a tournament.

An event records its outcome, so replay neither pairs a round again nor reads a game.
"""

from typing import Any, ClassVar, Literal, get_args

import msgspec

from service.game import Options
from service.game.versions import RULES, chosen

#: A draw is worth half a point. Counting halves keeps every sum a whole number.
HalfPoints = int

#: `removed` is a ban or an erasure. `excluded` is the organiser's doing, and is for good.
WithdrawalReason = Literal["left", "removed", "excluded"]
TieBreak = Literal["head_to_head", "opponents", "absent", "removed"]
EndReason = Literal["completed", "cancelled", "abandoned"]


class _Record(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A field that is added later needs a default. It is then left out, and old hashes hold."""


class Pairing(_Record, frozen=True):
    game_id: str
    #: By seat. A player who is alone here plays a bot, which takes the second seat.
    player_ids: tuple[str, ...]
    #: The seat that plays first.
    leader: int


class Standing(_Record, frozen=True):
    rank: int
    player_id: str
    half_points: HalfPoints
    #: What puts them behind the rank above, if points do not.
    tie_break: TieBreak | None = None


class Created(_Record, frozen=True):
    type: ClassVar[str] = "created"
    tournament_id: str
    portal_id: str
    level: int
    #: `None` leaves it to `Planned`.
    round_count: int | None
    options: Options
    organiser_id: str | None
    group_id: str | None
    class_id: str | None = None


class Entered(_Record, frozen=True):
    type: ClassVar[str] = "entered"
    player_id: str


class Withdrew(_Record, frozen=True):
    type: ClassVar[str] = "withdrew"
    player_id: str
    reason: WithdrawalReason


class Renamed(_Record, frozen=True):
    """The name itself is kept with the player, where an erasure reaches it."""

    type: ClassVar[str] = "renamed"
    player_id: str


class Rested(_Record, frozen=True):
    type: ClassVar[str] = "rested"
    player_id: str
    resting: bool


class Planned(_Record, frozen=True):
    type: ClassVar[str] = "planned"
    round_count: int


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
    #: The seats of those who did not come.
    absent: tuple[int, ...] = ()


class Stopped(_Record, frozen=True):
    """The organiser cut the round short."""

    type: ClassVar[str] = "stopped"
    round: int


class Dropped(_Record, frozen=True):
    """The last round to be paired counts for nothing."""

    type: ClassVar[str] = "dropped"
    round: int


class Paused(_Record, frozen=True):
    type: ClassVar[str] = "paused"


class Resumed(_Record, frozen=True):
    type: ClassVar[str] = "resumed"


class Ended(_Record, frozen=True):
    type: ClassVar[str] = "ended"
    winner_id: str | None
    reason: EndReason
    #: Recorded, so that no later change to the ranking alters them. Release 1.1 did not.
    standings: tuple[Standing, ...] | None = None


Event = (
    Created
    | Entered
    | Withdrew
    | Renamed
    | Rested
    | Planned
    | Paired
    | Opened
    | Scored
    | Stopped
    | Dropped
    | Paused
    | Resumed
    | Ended
)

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
