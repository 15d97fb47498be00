"""Listing games. The lists say where to look, and each game's own log has the last word."""

from service.application.access import Caller
from service.application.errors import Forbidden
from service.application.games.attendance import without_forsaken
from service.application.lists import ended, live
from service.application.lists.shelves import Shelf, lobby_shelf, reference_shelf, shelves_of
from service.application.services import Services
from service.game import LEVELS, Status
from service.game.table import Table

#: Tables that are left out must not hide those behind them, nor make one request a long search.
_MOST_READS_FOR_A_PAGE = 10


def list_games(
    rami: Services,
    caller: Caller,
    *,
    status: Status | None = None,
    level: int | None = None,
    player_id: str | None = None,
    reference: str | None = None,
    cursor: str | None = None,
    limit: int,
) -> tuple[list[Table], str | None]:
    """The newest games after the cursor, and the cursor for the next page if there is one."""
    player_id = caller.require_player() if player_id == "me" else player_id
    shelves, levels = _shelves(rami, caller, player_id, reference), [level] if level else [*LEVELS]
    lists = live.lists_for(shelves, [status] if status else live.LIVE, levels)
    listed: list[Table] = []
    for _ in range(_MOST_READS_FOR_A_PAGE):
        room = limit - len(listed)
        # A game is in the feed before it leaves the live lists, so reading them first misses none.
        found: dict[str, str | None] = {**rami.store.lists.newest(lists, cursor, room + 1)}
        if status in (None, "ended"):
            found = dict.fromkeys(ended.newest(rami, shelves, levels, cursor, room + 1)) | found
        page = sorted(found, reverse=True)[:room]
        tables = [
            table
            for table in live.tables_at(rami, {position: found[position] for position in page})
            if status in (None, table.game.status)
            and not set(shelves).isdisjoint(shelves_of(table))
            and caller.may_see(table)
            and (player_id is None or player_id in table.player_ids)
        ]
        listed += without_forsaken(rami, caller, tables)
        cursor = page[-1] if len(found) > room else None
        if cursor is None or len(listed) == limit:
            break
    return listed, cursor


def _shelves(
    rami: Services, caller: Caller, player_id: str | None, reference: str | None
) -> list[Shelf]:
    if reference is not None:
        caller.require_portal()
        rami.store.upgrade.require_finished()
        return [reference_shelf(caller.portal_id, reference)]
    if player_id is None and not caller.is_portal and caller.portal.may_public_tables:
        return [Shelf(caller.id), lobby_shelf(caller.portal_id, caller.group_id)]
    if player_id is None or player_id == caller.id:
        return [Shelf(caller.id)]
    if not caller.is_portal:
        raise Forbidden("Only a player and their portal can list that player's games.")
    player = rami.store.players.get(player_id)
    return [Shelf(player.id)] if player and player.portal_id == caller.portal_id else []
