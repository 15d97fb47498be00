"""What can be asked of a game."""

from typing import Literal

from msgspec import Struct

from service.game.cards import Card, Pile
from service.game.setup import Deal, Difficulty, Options


class Create(Struct, frozen=True):
    game_id: str
    level: int
    players: int = 2
    options: Options = Options()
    deals: tuple[Deal, ...] = ()
    #: Names the first leader, as a rematch does. Otherwise the options choose.
    leader: int | None = None


class Join(Struct, frozen=True):
    """Seat a player or a bot, by default in the first open seat."""

    player_id: str | None = None
    difficulty: Difficulty | None = None
    seat: int | None = None
    #: Skips the ready check, if the table has one.
    always_ready: bool = False


class Leave(Struct, frozen=True):
    seat: int


class Ready(Struct, frozen=True):
    """Agree to the deal, and perhaps add 64 hex digits to the randomness that it follows from."""

    seat: int
    entropy: str | None = None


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


class Forfeit(Struct, frozen=True):
    seat: int
    reason: Literal["resigned", "removed"] = "resigned"


class Expire(Struct, frozen=True):
    """Time has run out, for the turn, the ready check or the wait."""


class Cancel(Struct, frozen=True):
    pass


Command = (
    Create | Join | Leave | Ready | Start | Draw | Discard | CallRami | Forfeit | Expire | Cancel
)
