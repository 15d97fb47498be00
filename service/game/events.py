"""What has happened. An event records its outcome, so replay needs no randomness and no rules.

The fields are the `data` of the public format, name for name, and hashes cover them. So a new
field needs a default, at which it is left out: old events then keep their hashes. See `versions`.
A field is hidden during play unless its type lists it as `public`. See `views`.
"""

from typing import Any, ClassVar, Literal, get_args

import msgspec

from service.game.cards import Card, Cards, Pile
from service.game.setup import Deal, Difficulty, Options, Origin, Skill
from service.game.versions import RULES, chosen

ForfeitReason = Literal["resigned", "timeouts", "removed"]
EndReason = Literal["points", "forfeit", "stalemate", "abandoned", "cancelled"]


class _Record(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    public: ClassVar[tuple[str, ...]] = ()


class Next(_Record, frozen=True):
    """The turn that an event opens. An untimed turn has no deadline."""

    seat: int
    deadline: str | None


class Created(_Record, frozen=True):
    type: ClassVar[str] = "created"
    public = (
        *("game_id", "rules_version", "level", "players", "options", "scripted"),
        *("seed_commitment", "leader", "bots_version", "portal_id", "creator_id"),
        *("quick_play", "tournament_id", "group_id", "rematch_of", "practice"),
    )
    game_id: str
    rules_version: int
    level: int
    players: int
    options: Options
    scripted: bool
    deals: tuple[Deal, ...] | None
    seed_commitment: str
    leader: int | None
    bots_version: int = 1
    portal_id: str | None = None
    creator_id: str | None = None
    quick_play: bool = False
    tournament_id: str | None = None
    group_id: str | None = None
    rematch_of: str | None = None
    practice: Skill | None = None

    @property
    def origin(self) -> Origin:
        return Origin(
            self.portal_id,
            self.creator_id,
            self.quick_play,
            self.tournament_id,
            self.group_id,
            self.rematch_of,
        )


class Joined(_Record, frozen=True):
    type: ClassVar[str] = "joined"
    public = ("seat", "player_id", "difficulty", "ready_when_online", "always_ready")
    seat: int
    player_id: str | None
    difficulty: Difficulty | None
    #: At a `when_ready` table: the player's client does not know the ready check.
    ready_when_online: bool = False
    #: The same under rules 2, which dealt such a player in even if they had gone.
    always_ready: bool = False


class Left(_Record, frozen=True):
    type: ClassVar[str] = "left"
    public = ("seat", "player_id", "difficulty", "reason")
    seat: int
    player_id: str | None
    difficulty: Difficulty | None
    #: Only when it was not the player's own choice.
    reason: Literal["not_ready"] | None = None


class Readied(_Record, frozen=True):
    type: ClassVar[str] = "readied"
    public = ("seat", "entropy")
    seat: int
    entropy: str | None


class WentAway(_Record, frozen=True):
    """The seat's player was found to have gone. Nothing is dealt until they are back."""

    type: ClassVar[str] = "went_away"
    public = ("seat",)
    seat: int


class CameBack(_Record, frozen=True):
    type: ClassVar[str] = "came_back"
    public = ("seat",)
    seat: int


class Dealt(_Record, frozen=True):
    type: ClassVar[str] = "dealt"
    public = ("round", "leader", "face_up", "next")
    round: int
    leader: int
    hands: tuple[Cards, ...]
    face_up: Card
    stock: Cards
    next: Next


class Hinted(_Record, frozen=True):
    """The seat asked the coach about its next draw or discard. The answer follows from its hand."""

    type: ClassVar[str] = "hinted"
    public = ("seat",)
    seat: int


class Drew(_Record, frozen=True):
    type: ClassVar[str] = "drew"
    public = ("seat", "pile")
    seat: int
    pile: Pile
    card: Card


class Reshuffled(_Record, frozen=True):
    """The discard pile was turned over to make a new stock, shuffled or not."""

    type: ClassVar[str] = "reshuffled"
    public = ("stock_size",)
    stock_size: int
    stock: Cards


class Discarded(_Record, frozen=True):
    type: ClassVar[str] = "discarded"
    public = ("seat", "card", "next")
    seat: int
    card: Card
    next: Next | None


class Rami(_Record, frozen=True):
    type: ClassVar[str] = "rami"
    public = ("seat", "runs", "chameleon_as")
    seat: int
    runs: tuple[Cards, ...]
    chameleon_as: int | None


class TimedOut(_Record, frozen=True):
    type: ClassVar[str] = "timed_out"
    public = ("seat",)
    seat: int


class Forfeited(_Record, frozen=True):
    type: ClassVar[str] = "forfeited"
    public = ("seat", "reason", "next")
    seat: int
    reason: ForfeitReason
    cards: Cards
    next: Next | None


class Stalemate(_Record, frozen=True):
    type: ClassVar[str] = "stalemate"
    public = ("round",)
    round: int


class Ended(_Record, frozen=True):
    type: ClassVar[str] = "ended"
    public = ("winner", "reason")
    winner: int | None
    reason: EndReason


Event = (
    Created
    | Joined
    | Left
    | Readied
    | WentAway
    | CameBack
    | Dealt
    | Hinted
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
    """The event's `data` as it was written and hashed, with nothing hidden."""
    data: dict[str, Any] = msgspec.to_builtins(event)
    if isinstance(event, Created):
        rules = RULES.get(event.rules_version, RULES[1])
        written = chosen(event.options).union(rules.options)
        data["options"] = {name: v for name, v in data["options"].items() if name in written}
        data |= {name: getattr(event, name) for name in rules.created}
    return data


def event_from(type_name: str, data: object) -> Event:
    """The reverse of `data_of`. Raises `KeyError` or `msgspec.ValidationError`."""
    return msgspec.convert(data, EVENT_TYPES[type_name])
