"""The waiting and playing games: one list in Redis for each shelf, status and level."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import product

from service.application.errors import NoSuchGame
from service.application.lists.shelves import Shelf, shelves_of
from service.application.services import Services
from service.eventsourcing.errors import UnreadableLog
from service.game import LEVELS, Created, Dealt, Ended, Event, Joined, Status
from service.game.table import Table
from service.store import keys
from service.store.lobby.lists import id_at, position_of

LIVE: tuple[Status, ...] = ("waiting", "playing")


def lists_for(
    shelves: Iterable[Shelf], statuses: Iterable[Status] = LIVE, levels: Iterable[int] = LEVELS
) -> list[str]:
    return [
        keys.listing(*shelf, status, level)
        for status, shelf, level in product(statuses, shelves, levels)
        if status in LIVE
    ]


class LiveLists:
    def __init__(self, rami: Services) -> None:
        self._lists = rami.store.lists

    def wants(self, table: Table, event: Event) -> bool:
        is_start = isinstance(event, Dealt) and event.round == 1
        return is_start or isinstance(event, (Created, Joined, Ended))

    def apply(self, table: Table) -> None:
        position = position_of(table.game.created_at, table.id)
        self._lists.file(position, on=_own_lists(table), off=_outdated_lists(table))


def tables_at(rami: Services, found: Mapping[str, str | None]) -> Iterator[Table]:
    """The games at these positions. An entry that was filed late is taken off its list."""
    # One round trip tells which of the cached games are still as their logs have them.
    heads = rami.store.logs.last_entries([*map(id_at, found)])
    for position, listed_in in found.items():
        head = heads.get(id_at(position))
        try:
            table = rami.tables.load(id_at(position), head.hash if head else None)
        except NoSuchGame:
            table = None
        except UnreadableLog:
            continue
        if listed_in and (table is None or listed_in in _outdated_lists(table)):
            rami.store.lists.file(position, off=[listed_in])
        if table:
            yield table


def live_tables_of(rami: Services, player_id: str) -> Iterator[Table]:
    lists, before = lists_for([Shelf(player_id)]), None
    while found := rami.store.lists.newest(lists, before, 100):
        for table in tables_at(rami, found):
            if not table.game.result and player_id in table.player_ids:
                yield table
        before = min(found)


def sweep(rami: Services) -> None:
    def belongs(position: str, key: str) -> bool:
        if (table := rami.tables.find(id_at(position))) is None:
            return False
        return position == position_of(table.game.created_at, table.id) and key in _own_lists(table)

    rami.store.lists.sweep(keys.ALL_LISTINGS, belongs)


def _own_lists(table: Table) -> list[str]:
    return lists_for(shelves_of(table), [table.game.status], [table.game.level.number])


def _outdated_lists(table: Table) -> list[str]:
    """A status only moves forward. Whoever left may come back, so their lists wait for the end."""
    game = table.game
    if game.result:
        shelves = {*shelves_of(table), *map(Shelf, filter(None, game.departed))}
        return lists_for(shelves, LIVE, [game.level.number])
    return lists_for(shelves_of(table), LIVE[: LIVE.index(game.status)], [game.level.number])
