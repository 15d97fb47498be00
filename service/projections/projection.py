"""A projection fills SQL tables from the feed, to answer one question about ended games."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import sqlalchemy
from sqlalchemy import Connection

from service.eventsourcing.chain import Entry
from service.game import Event
from service.game.table import Table
from service.store.logs.feed import Noted
from service.tournament.aggregate import TournamentAggregate

Row = Mapping[str, Any]


class EndedGame(NamedTuple):
    #: Its place in the feed.
    noted: Noted
    table: Table
    #: To be gone through once. A long log is read again, a page at a time.
    entries: Iterable[Entry[Event]]


@dataclass(frozen=True)
class Projection:
    """It needs no code for deletion, erasure, rebuilds or backups, since columns say what goes.

    A deleted game takes its rows with it, by `game_id`, from the first table. An erased player
    takes theirs, by `player_id`, from every table that has that column. Index both columns.
    """

    name: str
    #: Raise it with any change to the tables or their rows. They are then made again.
    version: int
    tables: Sequence[sqlalchemy.Table]
    #: An ended game's rows in the first table.
    rows_of: Callable[[EndedGame], Iterable[Row]] | None = None
    #: Keeps sums in the other tables. Is told of rows that arrive (1) or go with their game (-1).
    add_up: Callable[[Connection, Sequence[Row], int], None] | None = None
    #: In place of `rows_of`, for a projection of tournaments. Their rows go by `tournament_id`.
    rows_of_tournament: Callable[[TournamentAggregate], Iterable[Row]] | None = None
    #: For what depends on the order of facts, such as a rating. It is given each in turn, with its
    #: game's rows, and does all the writing itself: nothing is stored or deleted for it.
    fold: Callable[[Connection, Sequence[tuple[Noted, Sequence[Row]]]], None] | None = None
