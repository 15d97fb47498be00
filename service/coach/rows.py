"""A game's turns as the rows of a spreadsheet."""

from collections.abc import Callable, Iterable
from urllib.parse import quote

from service.coach.turns import Decision, PlayedTurn, turns_of
from service.eventsourcing.chain import Entry
from service.game import Event
from service.times import SECOND, to_timestamp

Row = list[str]

_LONGEST_ID = 200

COLUMNS: dict[str, Callable[[PlayedTurn], object]] = {
    "game_id": lambda turn: _inert(turn.game.id),
    "version": lambda turn: turn.version,
    "at": lambda turn: to_timestamp(turn.at),
    "level": lambda turn: turn.game.level.number,
    "declare": lambda turn: turn.game.options.declare,
    "scripted": lambda turn: turn.game.scripted,
    "practice": lambda turn: turn.game.practice,
    "round": lambda turn: turn.game.round.number,
    "seat": lambda turn: turn.seat,
    "player_id": lambda turn: _inert(turn.game.seats[turn.seat].player_id or ""),
    "difficulty": lambda turn: turn.game.seats[turn.seat].difficulty,
    "hand": lambda turn: " ".join(turn.hand),
    "face_up": lambda turn: turn.face_up,
    "pile": lambda turn: turn.pile,
    "drawn": lambda turn: turn.drawn,
    "discarded": lambda turn: turn.discarded,
    "seconds": lambda turn: turn.duration / SECOND,
    "timed_out": lambda turn: turn.timed_out,
    "hinted": lambda turn: turn.hinted,
    "skills": lambda turn: " ".join(turn.skills),
    "draw_verdict": lambda turn: _verdict(turn.draw),
    "discard_verdict": lambda turn: _verdict(turn.discard),
    "won_round": lambda turn: turn.won_round,
}


def rows_of(entries: Iterable[Entry[Event]]) -> list[Row]:
    return [[_cell(column(turn)) for column in COLUMNS.values()] for turn in turns_of(entries)]


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    return "" if value is None else str(value)


def _verdict(decision: Decision | None) -> str | None:
    return decision.lesson.verdict if decision and decision.lesson else None


def _inert(id: str) -> str:
    """Anyone can sign an export, so an id may be written to be a formula. Rami's own are hex.

    Quotation marks would not do: a spreadsheet in French also starts a new cell at a semicolon.
    """
    return quote(id[:_LONGEST_ID], safe="").replace("-", "%2D")
