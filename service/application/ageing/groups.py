"""Deleting all that a group has played, as at the end of a school year."""

from service import game
from service.application.ageing import archiving, deletion
from service.application.lists import ended, live
from service.application.lists.shelves import Shelf
from service.application.services import Services
from service.store.lobby.lists import id_at


def delete_group(rami: Services, portal_id: str, group_id: str) -> bool:
    """Cancel and delete a batch of its games. Call it again until it says that all are gone."""
    shelves, size = [Shelf(group_id)], archiving.BATCH
    found = {*rami.store.lists.newest(live.lists_for(shelves), None, size)}
    found.update(ended.newest(rami, shelves, ["private", "public"], game.LEVELS, None, size))
    tables = [
        rami.tables.change(table.id, lambda now: [] if now.game.result else [game.Cancel()])
        for table, _ in archiving.load_all(rami, map(id_at, sorted(found)[-size:]))
    ]
    deletion.delete_once_settled(rami, tables, "portal")
    if not tables:
        rami.store.directory.forget_group(portal_id, group_id)
    return not tables
