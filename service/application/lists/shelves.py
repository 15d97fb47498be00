"""A shelf is one list of games: some of those of a player, a group or a portal."""

from typing import NamedTuple

from service import ids
from service.game.table import Table
from service.store.people.portals import PUBLIC_PORTAL


class Shelf(NamedTuple):
    owner: str
    audience: str = "all"


def reference_shelf(portal_id: str, reference: str) -> Shelf:
    return Shelf(portal_id, f"reference-{ids.digest(reference)}")


def lobby_shelf(portal_id: str, group_id: str | None) -> Shelf:
    """The public tables that the players of one group are offered."""
    return Shelf(group_id or portal_id, "public")


def shelves_of(table: Table) -> list[Shelf]:
    header, shelves = table.header, [*map(Shelf, table.player_ids)]
    if header.portal_id != PUBLIC_PORTAL:
        shelves.append(Shelf(header.portal_id))
    if header.group_id:
        shelves.append(Shelf(header.group_id))
    if header.reference:
        shelves.append(reference_shelf(header.portal_id, header.reference))
    if table.game.options.visibility == "public" and not header.unlisted:
        shelves.append(lobby_shelf(header.portal_id, header.group_id))
    return shelves
