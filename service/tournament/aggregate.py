"""A tournament as an aggregate: what the server knows of it beyond its events."""

from msgspec import Struct

from service.eventsourcing import chain
from service.eventsourcing.aggregate import Aggregate
from service.tournament.events import Event
from service.tournament.state import Tournament

#: A game keys its chain to keep cards secret. A tournament hides nothing.
CHAIN_KEY = b""


class Header(Struct, frozen=True, omit_defaults=True):
    """Stored with a log's first entry, outside the chain."""

    invite_code: str
    reference: str | None = None


class TournamentAggregate(Aggregate[Header, Tournament, Event], frozen=True):
    """It is to a tournament what a table is to a game."""

    @classmethod
    def empty(cls, tournament_id: str, header: Header) -> "TournamentAggregate":
        return cls(tournament_id, header, Tournament(), chain.origin(tournament_id))

    @property
    def tournament(self) -> Tournament:
        return self.state

    @property
    def weight(self) -> int:
        return 1 + self.version // 10
