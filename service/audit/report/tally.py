"""All that the report needs to know, as counts that take the same room for any number of games."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Self

from service import game as g
from service.audit.bot_replay import BotReplay
from service.audit.report.luck import winners_by_rotation
from service.eventsourcing.chain import Entry
from service.times import Millis

#: Faults and unreadable files past these are counted, but not listed.
FAULTS_LISTED = 20
#: Only the latest games are listed.
GAMES_LISTED = 100

#: Every game that an audit is given has exactly one of these.
Fate = Literal["passed", "faulty", "unreadable", "deleted"]
#: A seat's number, or all the bots at a table with people.
Side = int | Literal["bots"]
Holder = Literal["human", "bot"]
Winner = Holder | Literal["nobody"]
DealKind = Literal["all_entropy", "some_entropy", "no_entropy", "practice", "scripted"]


class BotMove(NamedTuple):
    """A move that its bot would not have made, for the page to tell in its reader's language."""

    round: int
    kind: Literal["stock", "discard_pile", "discarded", "left"]
    card: g.Card = ""


class Fault(NamedTuple):
    """Something that the audit proved wrong. Its texts may come from a file."""

    #: The file, or the line of a bundle.
    source: str
    check: str
    reason: str
    game_id: str | None = None
    version: int | None = None
    move: BotMove | None = None


class Listed(NamedTuple):
    ended_at: Millis
    game_id: str
    level: int
    winner: Winner
    fate: Fate


class Luck(NamedTuple):
    """A deal that a side wins in some rotations and loses in others."""

    side: Side
    rotations_won: int
    rotations: int
    won_as_dealt: bool


@dataclass
class Tally:
    """`Tally()` is zero, and tallies add up with `+` and `+=`."""

    #: The one count of the games, from which the page takes every "so many of so many".
    games: Counter[Fate] = field(default_factory=Counter)
    #: Sound records of tables that ended before any deal. They count nowhere else.
    never_dealt: int = 0
    #: The games that follow the rules, even if a bot's move was not its own. Every figure about
    #: deals, turns and wins covers these: leaving out a cheat's games would flatter it.
    legal: int = 0
    #: Of those, the games with a shuffled deal, and those in an unbroken run of a ledger.
    shuffled: int = 0
    in_a_ledger: int = 0
    #: Those that leave a question open, by the names in `words/`.
    unchecked: Counter[str] = field(default_factory=Counter)
    first_ended_at: Millis | None = None
    latest: list[Listed] = field(default_factory=list)
    #: Where the first few unreadable records are.
    unread: list[str] = field(default_factory=list)
    #: The bundles that stop short, or are not read to their end.
    cut_off: int = 0
    #: The ledger's entries that were checked, and the games that they say were deleted.
    ledger_entries: int = 0
    deleted: int = 0
    #: The checkpoints, kept from earlier, that the ledger agrees with.
    checkpoints: int = 0
    #: How many faults each check found, and the first few.
    failed: Counter[str] = field(default_factory=Counter)
    faults: list[Fault] = field(default_factory=list)

    #: The legal games that had a bot.
    with_bots: int = 0
    #: Confirmed, neutral, unsure and different.
    bot_turns: Counter[str] = field(default_factory=Counter)
    #: Who won the games between people and bots.
    wins: Counter[Winner] = field(default_factory=Counter)

    deals: Counter[DealKind] = field(default_factory=Counter)
    luck: Counter[Luck] = field(default_factory=Counter)
    #: Shuffled deals, by the deck's size, the kind of holder, and how many cards those held.
    shares: Counter[tuple[int, Holder, int]] = field(default_factory=Counter)
    #: How often each card was among them.
    cards: Counter[tuple[int, Holder, g.Card]] = field(default_factory=Counter)

    @classmethod
    def of_fault(cls, fault: Fault) -> Self:
        """One that names no game is in a bundle or a checkpoint."""
        games = Counter[Fate](["faulty"] if fault.game_id is not None else [])
        return cls(games, failed=Counter([fault.check]), faults=[fault])

    @classmethod
    def of_unreadable(cls, source: str) -> Self:
        return cls(Counter[Fate](["unreadable"]), unread=[source])

    @property
    def given(self) -> int:
        return self.games.total()

    def __iadd__(self, other: "Tally") -> Self:
        firsts = [at for at in (self.first_ended_at, other.first_ended_at) if at is not None]
        for name, theirs in vars(other).items():
            if not theirs or name == "first_ended_at":
                continue
            if isinstance(mine := getattr(self, name), Counter):
                mine.update(theirs)
            else:
                setattr(self, name, mine + theirs)
        self.first_ended_at = min(firsts, default=None)
        self.latest.sort(reverse=True)
        del self.faults[FAULTS_LISTED:], self.unread[FAULTS_LISTED:], self.latest[GAMES_LISTED:]
        return self

    def __add__(self, other: "Tally") -> "Tally":
        both = Tally()
        both += self
        both += other
        return both


def tally_of(
    seed: g.Seed,
    entries: Sequence[Entry[g.Event]],
    *,
    origin_verified: bool = False,
    bots: BotReplay | None = None,
    source: str = "",
) -> Tally:
    """The tally of one game that follows the rules. `bots` is its replay, if there was one."""
    tally, game = Tally(legal=1), g.Game(seed)
    for entry in entries:
        if isinstance(entry.event, g.Dealt):
            _count_deal(tally, game, entry.event)
        # The table is settled by the first deal, and nothing here depends on the play.
        if not tally.deals:
            game = g.evolve(game, entry.event, entry.at)
    if not tally.deals:
        return Tally(never_dealt=1)

    finding = bots.finding if bots else None
    last, winner = entries[-1], _winner(game, entries[-1].event)
    fate: Fate = "faulty" if finding else "passed"
    tally.shuffled, tally.first_ended_at = int(bool(tally.shares)), last.at
    tally.latest = [Listed(last.at, game.id, game.level.number, winner, fate)]
    kinds = {seat.kind for seat in game.seats}
    if "bot" in kinds:
        tally.with_bots = 1
        tally.bot_turns.update(bots.turns if bots else {})
        tally.wins.update([winner] if "human" in kinds else [])
    if finding:
        move = _bot_move(entries[: finding.version])
        tally += Tally.of_fault(
            Fault(source, finding.check, finding.reason, game.id, finding.version, move)
        )
        tally.bot_turns["different"] = 1
    else:
        tally.games[fate] = 1
    gaps = {
        "bots": tally.with_bots and not bots,
        "later_bots": bots and bots.later_version,
        "turns": bots and not bots.later_version and (bots.neutral or bots.unsure),
        "practice": tally.deals["practice"],
        "scripted": tally.deals["scripted"],
        "entropy": tally.deals["no_entropy"],
        "origin": not origin_verified,
    }
    tally.unchecked.update(name for name, is_open in gaps.items() if is_open)
    return tally


def _winner(game: g.Game, last: g.Event) -> Winner:
    if isinstance(last, g.Ended) and last.winner is not None:
        return _holder(game, last.winner)
    return "nobody"


def _bot_move(entries: Sequence[Entry[g.Event]]) -> BotMove:
    """The last of these entries."""
    round = sum(isinstance(entry.event, g.Dealt) for entry in entries)
    match entries[-1].event:
        case g.Drew(pile=pile):
            return BotMove(round, "stock" if pile == "stock" else "discard_pile")
        case g.Discarded(card=card):
            return BotMove(round, "discarded", card)
    return BotMove(round, "left")


def _count_deal(tally: Tally, game: g.Game, dealt: g.Dealt) -> None:
    if game.practice or dealt.round <= len(game.deals):
        tally.deals["practice" if game.practice else "scripted"] += 1
        return
    sent = [seat.entropy is not None for seat in game.seats if seat.kind == "human"]
    if any(sent):
        tally.deals["all_entropy" if all(sent) else "some_entropy"] += 1
    else:
        tally.deals["no_entropy"] += 1

    seats = [seat for seat, hand in enumerate(dealt.hands) if hand]
    deck = len(game.level.deck)
    for holder in ("human", "bot"):
        held = [card for s in seats if _holder(game, s) == holder for card in dealt.hands[s]]
        if held:
            tally.shares[deck, holder, len(held)] += 1
            tally.cards.update((deck, holder, card) for card in held)

    winners = winners_by_rotation(game.level, dealt)
    sides: dict[Side, Collection[int]] = {seat: [seat] for seat in seats}
    if 0 < len(bots := [seat for seat in seats if game.seats[seat].difficulty]) < len(seats):
        sides["bots"] = bots
    for side, members in sides.items():
        won = [winner in members for winner in winners]
        if any(won) and not all(won):
            tally.luck[Luck(side, sum(won), len(won), won[0])] += 1


def _holder(game: g.Game, seat: int) -> Holder:
    return "bot" if game.seats[seat].difficulty else "human"
