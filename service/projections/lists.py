"""The lists behind `GET /v1/games`."""

from collections.abc import Callable, Sequence

from service.game import Created, Dealt, Ended, Event, Game, Joined
from service.game.table import Table
from service.store import Store
from service.store.lobby.listings import Shelf
from service.store.people.portals import PUBLIC_PORTAL


class Lists:
    name = "lists"

    def __init__(self, store: Store) -> None:
        self._listings = store.listings

    def wants(self, table: Table, event: Event) -> bool:
        is_start = isinstance(event, Dealt) and event.round == 1
        return is_start or isinstance(event, (Created, Joined, Ended))

    def apply(self, table: Table) -> None:
        self._listings.file(table.game, shelves_of(table))
        if table.game.result and (passed := _no_longer_on(table)):
            self._listings.unfile([(table.game, passed)])

    def forget(self, tables: Sequence[Table]) -> None:
        self._listings.unfile((t.game, shelves_of(t) + _no_longer_on(t)) for t in tables)

    def reset(self, find: Callable[[str], Table | None]) -> None:
        def filing_of(game_id: str) -> tuple[Game, list[Shelf]] | None:
            return (table.game, shelves_of(table)) if (table := find(game_id)) else None

        self._listings.sweep(filing_of)


def shelves_of(table: Table) -> list[Shelf]:
    """The shelves that a game belongs on now."""
    header = table.header
    shelves = [Shelf(player_id, "all") for player_id in table.player_ids]
    if header.portal_id != PUBLIC_PORTAL:
        shelves.append(Shelf(header.portal_id, "all"))
    if header.reference:
        shelves.append(Shelf.for_reference(header.portal_id, header.reference))
    if table.game.options.visibility == "public":
        shelves += [Shelf(player_id, "public") for player_id in table.player_ids]
        if not header.unlisted:
            shelves.append(lobby_shelf(header.portal_id, header.group_id))
    return shelves


def lobby_shelf(portal_id: str, group_id: str | None) -> Shelf:
    """The public tables that the players of one group are offered."""
    return Shelf(group_id or portal_id, "public")


def _no_longer_on(table: Table) -> list[Shelf]:
    """The shelves of those who left. They might rejoin, so the game stays there until it ends."""
    gone = set(table.game.departed).difference(table.player_ids)
    return [Shelf(player_id, audience) for player_id in gone for audience in ("all", "public")]
