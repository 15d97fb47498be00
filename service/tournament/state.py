"""A tournament at one moment."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from service.game import Options, Status
from service.times import Millis
from service.tournament.events import Created, Ended, Pairing, Scored, WithdrawalReason

Presence = Literal["in"] | WithdrawalReason


class Round(Struct, frozen=True):
    number: int = 0
    pairings: tuple[Pairing, ...] = ()
    #: By game id, for the games that have ended.
    scores: Mapping[str, Scored] = {}
    opened: bool = False
    stopped: bool = False

    @property
    def unscored(self) -> list[Pairing]:
        return [pairing for pairing in self.pairings if pairing.game_id not in self.scores]

    @property
    def is_over(self) -> bool:
        return self.opened and len(self.scores) == len(self.pairings)

    @property
    def nobody_came(self) -> bool:
        return self.is_over and all(
            len(s.absent) == len(s.half_points) for s in self.scores.values()
        )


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
    #: Those whom the organiser has taken out, whether or not they are still among the entrants.
    excluded: frozenset[str] = frozenset()
    resting: frozenset[str] = frozenset()
    #: When the organiser last renamed each player.
    renamed_at: Mapping[str, Millis] = {}
    #: How many times the organiser has renamed or rested somebody.
    corrections: int = 0
    round_count: int | None = None
    #: Those that count.
    rounds: tuple[Round, ...] = ()
    dropped: tuple[Round, ...] = ()
    #: The number of the last round that players were told of, even if it was then dropped.
    last_opened: int = 0
    paused: bool = False
    resumed_at: Millis | None = None
    result: Ended | None = None

    @property
    def id(self) -> str:
        return self.setup.tournament_id

    @property
    def status(self) -> Status:
        return "ended" if self.result else "playing" if self.last_opened else "waiting"

    @property
    def has_started(self) -> bool:
        return bool(self.rounds or self.dropped)

    @property
    def is_between_rounds(self) -> bool:
        """Whether it is for the server to say what comes next."""
        return not self.paused and (self.round.is_over if self.rounds else self.has_started)

    @property
    def round_number(self) -> int | None:
        """The round that is being played or is to be resumed. In the end, the last that counted."""
        return (len(self.opened_rounds) if self.result else self.last_opened) or None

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

    @property
    def players_to_pair(self) -> list[str]:
        return [player_id for player_id in self.players_in if player_id not in self.resting]

    def is_removed(self, player_id: str) -> bool:
        return self.entrants[player_id] in ("removed", "excluded")
