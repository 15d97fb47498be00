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

Row = Mapping[str, Any]


class EndedGame(NamedTuple):
    #: Its place in the feed.
    noted: Noted
    table: Table
    entries: Sequence[Entry[Event]]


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
    #: For a projection of the facts themselves, which needs no log.
    take_facts: Callable[[Connection, Sequence[Noted]], None] | None = None
