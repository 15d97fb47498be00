"""All that a bot is told: what a person in its seat would have seen of this round."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec import Struct

from service.game import Event, Game, OwnView, TableView, data_seen_by, own_view, table_view


class SeenEvent(NamedTuple):
    type: str
    data: dict[str, Any]


class Sight(Struct, frozen=True):
    own: OwnView
    table: TableView
    #: This round's events, from its deal on.
    events: tuple[SeenEvent, ...]


def sight_of(game: Game, seat: int, round_events: Sequence[Event]) -> Sight:
    """Hide from the game, and from its events since the last deal, what this seat may not see."""
    seen = tuple(SeenEvent(event.type, data_seen_by(event, seat)) for event in round_events)
    return Sight(own_view(game, seat), table_view(game), seen)
