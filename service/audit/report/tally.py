"""All that the report needs to know, as counts that take the same room for any number of games."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Self

from service import game as g
from service.audit.bot_replay import BotReplay
from service.audit.report.luck import winners_by_rotation
from service.eventsourcing.chain import Entry

#: Faults past these are counted, but not listed.
FAULTS_LISTED = 20

#: A seat's number, or all the bots at a table with people.
Side = int | Literal["bots"]
Holder = Literal["human", "bot"]
DealKind = Literal["all_entropy", "some_entropy", "no_entropy", "scripted"]


class Fault(NamedTuple):
    """Something that the audit proved wrong. Its texts may come from a file."""

    #: The file, or the line of a bundle.
    source: str
    check: str
    reason: str
    game_id: str | None = None
    version: int | None = None


class Luck(NamedTuple):
    """A deal that a side wins in some rotations and loses in others."""

    side: Side
    rotations_won: int
    rotations: int
    won_as_dealt: bool


@dataclass
class Tally:
    """`Tally()` is zero, and tallies add up with `+` and `+=`."""

    sound: int = 0
    #: The sound games that came in an unbroken run of a ledger.
    in_a_ledger: int = 0
    #: Those that leave a question open, by the names in `words/`.
    unchecked: Counter[str] = field(default_factory=Counter)
    unreadable: int = 0
    #: The bundles that stop short.
    cut_off: int = 0
    #: The ledger's entries that were checked, and the deletions among them.
    ledger_entries: int = 0
    deleted: int = 0
    #: The checkpoints, kept from earlier, that the ledger agrees with.
    checkpoints: int = 0
    #: How many faults each check found, and the first few.
    failed: Counter[str] = field(default_factory=Counter)
    faults: list[Fault] = field(default_factory=list)

    #: The sound games that had a bot.
    with_bots: int = 0
    #: Confirmed, neutral and unsure.
    bot_turns: Counter[str] = field(default_factory=Counter)
    #: Who won the games between people and bots.
    wins: Counter[Holder] = field(default_factory=Counter)

    deals: Counter[DealKind] = field(default_factory=Counter)
    luck: Counter[Luck] = field(default_factory=Counter)
    #: Shuffled deals, by the deck's size, the kind of holder, and how many cards those held.
    shares: Counter[tuple[int, Holder, int]] = field(default_factory=Counter)
    #: How often each card was among them.
    cards: Counter[tuple[int, Holder, g.Card]] = field(default_factory=Counter)

    @classmethod
    def of_fault(cls, fault: Fault) -> Self:
        return cls(failed=Counter([fault.check]), faults=[fault])

    def __iadd__(self, other: "Tally") -> Self:
        for name, theirs in vars(other).items():
            mine = getattr(self, name)
            if isinstance(mine, Counter):
                mine.update(theirs)
            else:
                setattr(self, name, mine + theirs)
        del self.faults[FAULTS_LISTED:]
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
) -> Tally:
    """The tally of one sound game. `bots` is its replay, if there was one."""
    tally, game = Tally(sound=1), g.Game(seed)
    for entry in entries:
        if isinstance(entry.event, g.Dealt):
            _count_deal(tally, game, entry.event)
        # The table is settled by the first deal, and nothing here depends on the play.
        if not tally.deals:
            game = g.evolve(game, entry.event, entry.at)
    kinds = {seat.kind for seat in game.seats}
    if tally.deals and "bot" in kinds:
        tally.with_bots = 1
        tally.bot_turns.update(bots.turns if bots else {})
        ended = entries[-1].event
        if "human" in kinds and isinstance(ended, g.Ended) and ended.winner is not None:
            tally.wins[_holder(game, ended.winner)] += 1
    gaps = {
        "bots": tally.with_bots and not bots,
        "later_bots": bots and bots.later_version,
        "turns": bots and not bots.later_version and (bots.neutral or bots.unsure),
        "scripted": tally.deals["scripted"],
        "entropy": tally.deals["no_entropy"],
        "origin": not origin_verified,
    }
    tally.unchecked.update(name for name, is_open in gaps.items() if is_open)
    return tally


def _count_deal(tally: Tally, game: g.Game, dealt: g.Dealt) -> None:
    if game.practice or dealt.round <= len(game.deals):
        tally.deals["scripted"] += 1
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
