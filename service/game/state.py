"""A game at one moment, hidden cards included."""

from typing import Literal

from msgspec import Struct

from service.game.cards import Card, Cards
from service.game.events import Ended
from service.game.levels import LEVELS, Level
from service.game.seed import Seed
from service.game.setup import Deal, Difficulty, Options, Origin, Skill
from service.times import Millis

Status = Literal["waiting", "playing", "ended"]
Phase = Literal["draw", "discard"]


class Seat(Struct, frozen=True):
    player_id: str | None = None
    difficulty: Difficulty | None = None
    points: int = 0
    out: bool = False
    timeouts_in_a_row: int = 0
    #: Its client knows nothing of ready checks, and is not asked.
    ready_when_online: bool = False
    readied: bool = False
    away: bool = False
    #: When its player last sat down, said ready or came back.
    heard_at: Millis = 0
    entropy: str | None = None
    #: The rounds that it has seen to the end.
    rounds_played: int = 0
    hints: int = 0

    @property
    def kind(self) -> Literal["human", "bot", "open"]:
        return "human" if self.player_id else "bot" if self.difficulty else "open"


class Turn(Struct, frozen=True):
    seat: int
    number: int
    #: When its time starts to run. During the pause between rounds, that is still to come.
    opened_at: Millis
    deadline: str | None
    drawn: Card | None = None
    timed_out: bool = False
    #: The version of the event that opened it.
    version: int = 0
    #: Whether the draw or discard that is now due has had a hint.
    hinted: bool = False

    @property
    def phase(self) -> Phase:
        return "draw" if self.drawn is None else "discard"


class Round(Struct, frozen=True):
    number: int = 0
    leader: int = 0
    #: The version of the event that dealt this round.
    dealt_version: int = 0
    hands: tuple[Cards, ...] = ()
    #: Top card first.
    stock: Cards = ()
    #: Bottom card first.
    discard_pile: Cards = ()
    turns_opened: int = 0


class RoundResult(Struct, frozen=True):
    round: int
    winner: int | None = None
    runs: tuple[Cards, ...] | None = None
    chameleon_as: int | None = None


class Game(Struct, frozen=True):
    """`Game(seed)` is the game before its first event. Round 0 is the wait for players."""

    seed: Seed
    id: str = ""
    version: int = 0
    created_at: Millis = 0
    updated_at: Millis = 0
    level: Level = LEVELS[1]
    options: Options = Options()
    deals: tuple[Deal, ...] = ()
    practice: Skill | None = None
    named_leader: int | None = None
    seats: tuple[Seat, ...] = ()
    round: Round = Round()
    turn: Turn | None = None
    #: Deals and turn-overs so far. It numbers the shuffles.
    stocks_made: int = 0
    stalemates_in_a_row: int = 0
    last_round: RoundResult | None = None
    #: The end of the pause that follows the last round.
    paused_until: Millis = 0
    result: Ended | None = None
    rules_version: int = 1
    bots_version: int = 1
    origin: Origin = Origin()
    #: When the last open seat was last taken, if it ever was.
    full_at: Millis | None = None
    #: When the first cards were dealt.
    started_at: Millis | None = None
    #: Each player who has left a seat before the deal, once for each time.
    departed: tuple[str, ...] = ()
    #: Those of them who lost the seat for not being ready.
    missed_the_check: frozenset[str] = frozenset()

    def __repr__(self) -> str:
        # Tracebacks and logs must not show cards.
        return f"<Game {self.id} at version {self.version}>"

    @property
    def status(self) -> Status:
        return "ended" if self.result else "playing" if self.round.number else "waiting"

    @property
    def scripted(self) -> bool:
        """Whether any deal is not left to chance."""
        return bool(self.deals or self.practice)

    @property
    def has_ready_check(self) -> bool:
        return self.options.start == "when_ready"

    @property
    def records_presence(self) -> bool:
        return self.rules_version >= 3

    @property
    def is_rematch(self) -> bool:
        """Before rules 3, a rematch was a table like any other."""
        return self.rules_version >= 3 and self.origin.rematch_of is not None

    @property
    def chance(self) -> Seed:
        """What the shuffles, the lot for the lead and the bots' choices follow from."""
        if not self.has_ready_check:
            return self.seed
        return self.seed.mixed_with(seat.entropy for seat in self.seats)

    @property
    def open_seats(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.kind == "open"]

    @property
    def humans(self) -> dict[int, str]:
        """The players' ids, by seat."""
        return {number: seat.player_id for number, seat in enumerate(self.seats) if seat.player_id}

    @property
    def seats_in(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if not seat.out]

    def is_ready(self, seat: int) -> bool:
        held = self.seats[seat]
        if held.player_id:
            has_agreed = held.readied or held.ready_when_online or not self.has_ready_check
            return has_agreed and not held.away
        return held.difficulty is not None

    def seat_of(self, player_id: str) -> int | None:
        for number, seat in enumerate(self.seats):
            if seat.player_id == player_id:
                return number
        return None

    def seat_after(self, seat: int) -> int:
        """The next seat round the table that is still in."""
        seats_in = self.seats_in
        return next((other for other in seats_in if other > seat), seats_in[0])
