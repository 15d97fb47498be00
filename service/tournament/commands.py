"""What can be asked of a tournament: by people, and then by the server that runs it."""

from msgspec import Struct

from service.game import Options
from service.tournament.events import HalfPoints, WithdrawalReason


class Create(Struct, frozen=True):
    tournament_id: str
    portal_id: str
    level: int
    round_count: int
    options: Options
    #: `None` when the portal itself organises.
    organiser_id: str | None = None
    group_id: str | None = None
    player_ids: tuple[str, ...] = ()


class Enter(Struct, frozen=True):
    player_id: str


class Withdraw(Struct, frozen=True):
    player_id: str
    reason: WithdrawalReason = "left"


class Start(Struct, frozen=True):
    pass


class CutShort(Struct, frozen=True):
    """Stop this round's games. Naming the round keeps a repeat from stopping the next."""

    round: int


class Cancel(Struct, frozen=True):
    pass


class Open(Struct, frozen=True):
    """Every game of this round now exists."""

    round: int


class Score(Struct, frozen=True):
    game_id: str
    half_points: tuple[HalfPoints, ...]


class MoveOn(Struct, frozen=True):
    """Pair the next round, end after the last, or give up a wait, if it is time to."""


Command = Create | Enter | Withdraw | Start | CutShort | Cancel | Open | Score | MoveOn
