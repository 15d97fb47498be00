"""What can be asked of a game."""

from typing import Literal

from msgspec import Struct

from service.game.cards import Card, Pile
from service.game.setup import Deal, Difficulty, Options, Skill
from service.game.versions import RULES_VERSION


class Create(Struct, frozen=True):
    game_id: str
    level: int
    players: int = 2
    options: Options = Options()
    deals: tuple[Deal, ...] = ()
    #: Names the first leader, as a rematch does. Otherwise the options choose.
    leader: int | None = None
    #: Only an audit, which plays an old game again, asks for an older one.
    rules_version: int = RULES_VERSION
    practice: Skill | None = None


class Join(Struct, frozen=True):
    """Seat a player or a bot, by default in the first open seat."""

    player_id: str | None = None
    difficulty: Difficulty | None = None
    seat: int | None = None
    #: The player's client knows nothing of ready checks, so being online stands for ready.
    ready_when_online: bool = False


class Leave(Struct, frozen=True):
    seat: int


class Ready(Struct, frozen=True):
    """Agree to the deal, and perhaps add 64 hex digits to the randomness that it follows from."""

    seat: int
    entropy: str | None = None


class NotePresence(Struct, frozen=True):
    """Before the deal: a seat's player has gone, so that the deal waits, or is back."""

    seat: int
    present: bool


class Start(Struct, frozen=True):
    """Stop waiting: bots take the open seats."""

    fill_with: Difficulty = "normal"


class Draw(Struct, frozen=True):
    seat: int
    pile: Pile


class Discard(Struct, frozen=True):
    seat: int
    card: Card


class CallRami(Struct, frozen=True):
    """Discard this card and lay the rest down."""

    seat: int
    card: Card


class AskForHint(Struct, frozen=True):
    seat: int


class Forfeit(Struct, frozen=True):
    seat: int
    reason: Literal["resigned", "removed"] = "resigned"


class Expire(Struct, frozen=True):
    """Time has run out, for the turn, the ready check or the wait."""


class Cancel(Struct, frozen=True):
    pass


Command = (
    Create
    | Join
    | Leave
    | Ready
    | NotePresence
    | Start
    | Draw
    | Discard
    | CallRami
    | AskForHint
    | Forfeit
    | Expire
    | Cancel
)
