"""A game as an aggregate: what the server knows of it beyond its events."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from msgspec import Struct

from service.eventsourcing import chain
from service.eventsourcing.aggregate import Aggregate
from service.eventsourcing.chain import Entry
from service.game.events import Event, data_of
from service.game.seed import Seed
from service.game.setup import Origin
from service.game.state import Game
from service.times import Millis


class Header(Struct, frozen=True, omit_defaults=True):
    """Stored with a log's first entry, outside the chain."""

    seed: Seed
    portal_id: str
    #: The player who made the table, or its tournament's organiser. See `Origin.creator_id`.
    creator: str | None = None
    reference: str | None = None
    invite_code: str | None = None
    quick_play: bool = False
    tournament_id: str | None = None
    group_id: str | None = None
    rematch_of: str | None = None
    #: A public table that the lobby leaves out: a rematch, or one too many of its maker's.
    unlisted: bool = False
    #: How many of the first seats a portal filled itself, at a table that it left open to others.
    named_seats: int = 0

    @property
    def is_made_by_players(self) -> bool:
        """Such a table is for one group. Only a portal or a tournament seats several together."""
        return self.quick_play or (self.creator is not None and self.tournament_id is None)

    @property
    def origin(self) -> Origin:
        return Origin(
            self.portal_id,
            self.creator,
            self.quick_play,
            self.tournament_id,
            self.group_id,
            self.rematch_of,
        )


class Table(Aggregate[Header, Game, Event], frozen=True):
    @classmethod
    def empty(cls, game_id: str, header: Header) -> "Table":
        return cls(game_id, header, Game(header.seed, origin=header.origin), chain.origin(game_id))

    if TYPE_CHECKING:

        @property
        def game(self) -> Game: ...

    else:
        #: A second name for the same slot. A move reads it dozens of times.
        game = Aggregate.state

    @property
    def weight(self) -> int:
        return 1 + len(self.state.deals)

    @property
    def player_ids(self) -> list[str]:
        return [seat.player_id for seat in self.state.seats if seat.player_id]


def chained(
    seed: Seed, previous: str, version: int, events: Iterable[Event], at: Millis
) -> list[Entry[Event]]:
    """A game's events as entries, after a log that ends at `version` with the hash `previous`."""
    return chain.extend(seed.chain_key, previous, version, events, at, data_of)
