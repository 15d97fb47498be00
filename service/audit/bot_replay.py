"""Plays every bot turn of a log again, from what its seat could see, and compares the moves.

A bot's move follows from its sight and from the game's seed alone. So a bot that was shown a hidden
card either played as it would have anyway, or is caught here.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from service import game as g
from service.audit import old_rounding
from service.audit.findings import Finding
from service.bots.turn import bot_turn, needs_history, neutral_turn
from service.eventsourcing.chain import Entry
from service.game.versions import BOTS_VERSION


@dataclass
class BotReplay:
    """Each turn up to the finding is counted once. A turn is named by its first event's version."""

    #: The turns that are the bot's own.
    confirmed: int = 0
    #: The turns in which the neutral move stands in for the bot's own.
    neutral: list[int] = field(default_factory=list)
    #: The turns that can be neither confirmed nor faulted.
    unsure: list[int] = field(default_factory=list)
    #: The first move that the bot would not have made. The replay stops there.
    finding: Finding | None = None
    #: The version of the game's bots, if they played and this release does not have them.
    later_version: int | None = None

    @property
    def turns(self) -> dict[str, int]:
        neutral, unsure = len(self.neutral), len(self.unsure)
        return {"confirmed": self.confirmed, "neutral": neutral, "unsure": unsure}


class _Move(NamedTuple):
    pile: g.Pile
    #: `None` when something came between the draw and the discard.
    card: g.Card | None
    calls_rami: bool

    @classmethod
    def of(cls, commands: Sequence[g.Command]) -> "_Move":
        draw, discard = commands
        assert isinstance(draw, g.Draw)
        assert isinstance(discard, g.Discard | g.CallRami)
        return cls(draw.pile, discard.card, isinstance(discard, g.CallRami))


def has_bots(entries: Sequence[Entry[g.Event]]) -> bool:
    return any(isinstance(entry.event, g.Joined) and entry.event.difficulty for entry in entries)


def replay_bots(seed: g.Seed, entries: Sequence[Entry[g.Event]]) -> BotReplay:
    """The entries must have passed the referee."""
    replay, game = BotReplay(), g.Game(seed)
    if not has_bots(entries):
        return replay
    events = [entry.event for entry in entries]
    for version, entry in enumerate(entries, start=1):
        match entry.event:
            case g.Drew(seat) if game.seats[seat].difficulty and not _timed_out(game):
                _judge_turn(replay, game, events)
            case g.TimedOut(seat) if game.seats[seat].difficulty:
                replay.neutral.append(version)
            case g.Forfeited(seat, "resigned" | "removed") if game.seats[seat].difficulty:
                summary = f"The bot in seat {seat} leaves the game, which no bot does."
                replay.finding = Finding("bots", version, summary)
        if replay.finding:
            break
        game = g.evolve(game, entry.event, entry.at)
    return replay


def _timed_out(game: g.Game) -> bool:
    return bool(game.turn and game.turn.timed_out)


def _judge_turn(replay: BotReplay, game: g.Game, events: Sequence[g.Event]) -> None:
    version = game.version + 1
    if game.bots_version != BOTS_VERSION:
        replay.unsure.append(version)
        replay.later_version = game.bots_version
        return
    assert game.turn
    difficulty = game.seats[game.turn.seat].difficulty
    assert difficulty
    seen = events[game.round.dealt_version - 1 : game.version] if needs_history(difficulty) else ()
    played, discard_version = _move_at(version, events)
    own = _Move.of(bot_turn(game, seen))
    maybe_old = difficulty == "hard" and game.rules_version == 1

    if played == own or (
        maybe_old and played == _Move.of(old_rounding.turn_on_newer_python(game, seen))
    ):
        replay.confirmed += 1
    elif _is_neutral(played, game):
        replay.neutral.append(version)
    elif (played.card is None and played.pile == own.pile) or (
        maybe_old and played in map(_Move.of, old_rounding.turns_on_other_c_libraries(game, seen))
    ):
        replay.unsure.append(version)
    else:
        replay.finding = Finding(
            "bots",
            discard_version if played.pile == own.pile else version,
            f"This is not the move of the {difficulty} bot in seat {game.turn.seat}.",
            _difference(played, own),
        )


def _move_at(version: int, events: Sequence[g.Event]) -> tuple[_Move, int]:
    """The move that starts with the draw at this version, and the version of its discard."""
    drew, *rest = events[version - 1 : version + 3]
    assert isinstance(drew, g.Drew)
    if rest and isinstance(rest[0], g.Reshuffled):
        rest, version = rest[1:], version + 1
    match rest:
        case [g.Discarded(_, card), g.Rami(), *_]:
            return _Move(drew.pile, card, calls_rami=True), version + 1
        case [g.Discarded(_, card), *_]:
            return _Move(drew.pile, card, calls_rami=False), version + 1
    return _Move(drew.pile, None, calls_rami=False), version + 1


def _is_neutral(played: _Move, game: g.Game) -> bool:
    # The neutral move never calls Rami, but `declare: auto` lays down a hand that was dealt whole.
    called = played.calls_rami and game.options.declare == "manual"
    return played._replace(calls_rami=called) == _Move.of(neutral_turn(game))


def _difference(played: _Move, own: _Move) -> str:
    if played.pile != own.pile:
        would = "draw from the stock" if own.pile == "stock" else "take the face-up card"
    elif played.card != own.card:
        would = f"discard {own.card}, not {played.card}"
    else:
        would = "call Rami"
    return f"From what its seat could see, it would {would}."
