"""A tournament at one moment."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from service.game import Options, Status
from service.times import Millis
from service.tournament.events import Created, Ended, HalfPoints, Pairing, WithdrawalReason

Presence = Literal["in"] | WithdrawalReason


class Round(Struct, frozen=True):
    number: int = 0
    pairings: tuple[Pairing, ...] = ()
    #: By game id, for the games that have ended.
    scores: Mapping[str, tuple[HalfPoints, ...]] = {}
    opened: bool = False
    stopped: bool = False

    @property
    def unscored(self) -> list[Pairing]:
        return [pairing for pairing in self.pairings if pairing.game_id not in self.scores]

    @property
    def is_over(self) -> bool:
        return self.opened and len(self.scores) == len(self.pairings)


class Tournament(Struct, frozen=True):
    """`Tournament()` is the tournament before its first event."""

    setup: Created = Created("", "", 1, 0, Options(), None, None)
    version: int = 0
    created_at: Millis = 0
    updated_at: Millis = 0
    #: By player id, in order of joining. Whoever goes before being paired is forgotten.
    entrants: Mapping[str, Presence] = {}
    #: How many times each player has joined.
    entries: Mapping[str, int] = {}
    rounds: tuple[Round, ...] = ()
    result: Ended | None = None

    @property
    def id(self) -> str:
        return self.setup.tournament_id

    @property
    def status(self) -> Status:
        return "ended" if self.result else "playing" if self.opened_rounds else "waiting"

    @property
    def round(self) -> Round:
        """The last round to be paired. Round 0 is the wait for players."""
        return self.rounds[-1] if self.rounds else Round()

    @property
    def opened_rounds(self) -> tuple[Round, ...]:
        return self.rounds if self.round.opened else self.rounds[:-1]

    @property
    def players_in(self) -> list[str]:
        return [player_id for player_id, presence in self.entrants.items() if presence == "in"]
