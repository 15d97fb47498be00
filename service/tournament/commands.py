"""What can be asked of a tournament: by people, and then by the server that runs it."""

from msgspec import Struct

from service.game import Options
from service.tournament.events import HalfPoints, WithdrawalReason


class Create(Struct, frozen=True):
    tournament_id: str
    portal_id: str
    level: int
    #: `None` fits it to the field, at the start.
    round_count: int | None
    options: Options
    #: `None` when the portal itself organises.
    organiser_id: str | None = None
    group_id: str | None = None
    player_ids: tuple[str, ...] = ()
    class_id: str | None = None


class Enter(Struct, frozen=True):
    player_id: str


class Withdraw(Struct, frozen=True):
    player_id: str
    reason: WithdrawalReason = "left"


class Rename(Struct, frozen=True):
    player_id: str


class Rest(Struct, frozen=True):
    player_id: str
    resting: bool = True


class Start(Struct, frozen=True):
    pass


class NextRound(Struct, frozen=True):
    """Stop this round's games, or end a pause. Naming the round keeps a repeat from doing harm."""

    round: int


class Finish(Struct, frozen=True):
    """End now, on the rounds that are over."""


class Cancel(Struct, frozen=True):
    pass


class Open(Struct, frozen=True):
    """Every game of this round now exists."""

    round: int
    #: Its first game, which tells it from a dropped round of the same number.
    game_id: str | None = None


class Score(Struct, frozen=True):
    game_id: str
    half_points: tuple[HalfPoints, ...]
    absent: tuple[int, ...] = ()


class MoveOn(Struct, frozen=True):
    """Pair the next round, pause, end after the last, or give up a wait, if it is time to."""


Command = (
    Create
    | Enter
    | Withdraw
    | Rename
    | Rest
    | Start
    | NextRound
    | Finish
    | Cancel
    | Open
    | Score
    | MoveOn
)
