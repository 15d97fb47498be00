"""Players' statistics."""

from collections.abc import Callable, Iterable, Sequence
from typing import get_args

from service.game import Difficulty, Ended, Event, Game
from service.game.table import Table
from service.store import Store
from service.store.stats import Tally

#: Whom a game can be against, in the order in which they are shown.
OPPONENTS: tuple[str, ...] = ("people", *get_args(Difficulty))


class Stats:
    name = "stats"

    def __init__(self, store: Store) -> None:
        self._store = store

    def wants(self, table: Table, event: Event) -> bool:
        return isinstance(event, Ended)

    def apply(self, table: Table) -> None:
        if tallies := tallies_of(table):
            self._store.stats.count(table.id, tallies)

    def forget(self, tables: Sequence[Table]) -> None:
        self._store.stats.uncount(seats_at(tables))

    def reset(self, find: Callable[[str], Table | None]) -> None:
        def tally_of(player_id: str, game_id: str) -> Tally | None:
            table = find(game_id)
            return tallies_of(table).get(player_id) if table else None

        self._store.stats.sweep(tally_of)


def tallies_of(table: Table) -> dict[str, Tally]:
    """By player. A game counts for those who made a move in it, unless its deals were scripted."""
    game = table.game
    if not game.result or not game.started_at or game.deals or not table.player_ids:
        return {}
    level, against, winner = game.level.number, _against(game), game.result.winner
    return {
        seat.player_id: Tally(
            level, against, int(number == winner), seat.rounds_played, seat.points
        )
        for number, seat in enumerate(game.seats)
        if seat.player_id and seat.has_moved
    }


def seats_at(tables: Iterable[Table]) -> list[tuple[str, str]]:
    return [(player_id, table.id) for table in tables for player_id in table.player_ids]


def _against(game: Game) -> str:
    """People if there were two or more, and otherwise the strongest bot."""
    if sum(seat.kind == "human" for seat in game.seats) > 1:
        return "people"
    return max((seat.difficulty for seat in game.seats if seat.difficulty), key=OPPONENTS.index)
