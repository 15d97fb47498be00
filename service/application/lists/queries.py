"""Listing games. The lists say where to look, and each game's own log has the last word."""

from service.application.access import Caller
from service.application.errors import Forbidden
from service.application.games.attendance import without_forsaken
from service.application.lists import ended, live
from service.application.lists.shelves import Shelf, lobby_shelf, reference_shelf, shelves_of
from service.application.services import Services
from service.game import LEVELS, Status
from service.game.table import Table
from service.store.lobby.lists import start_of
from service.times import Millis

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
    group: str | None = None,
    visibility: str | None = None,
    since: Millis = 0,
    until: Millis | None = None,
    cursor: str | None = None,
    limit: int,
) -> tuple[list[Table], str | None]:
    """The newest games after the cursor, and the cursor for the next page if there is one."""
    player_id = caller.require_player() if player_id == "me" else player_id
    group_id = None if group is None else _group_id(rami, caller, group)
    shelves = _shelves(rami, caller, player_id, reference, group_id)
    if group is not None and group_id is None:
        return [], None
    levels = [level] if level else [*LEVELS]
    visibilities = [visibility] if visibility else ["private", "public"]
    lists = live.lists_for(shelves, [status] if status else live.LIVE, levels)
    if until is not None:
        cursor = min(cursor or start_of(until), start_of(until))
    listed: list[Table] = []
    for _ in range(_MOST_READS_FOR_A_PAGE):
        room = limit - len(listed)
        # A game is in the feed before it leaves the live lists, so reading them first misses none.
        found: dict[str, str | None] = {**rami.store.lists.newest(lists, cursor, room + 1)}
        if status in (None, "ended"):
            in_sql = ended.newest(rami, shelves, visibilities, levels, cursor, room + 1)
            found = dict.fromkeys(in_sql) | found
        in_range = sorted((each for each in found if each >= start_of(since)), reverse=True)
        page = in_range[:room]
        tables = [*live.tables_at(rami, {position: found[position] for position in page})]
        if any(table.header.portal_id != caller.portal_id for table in tables):
            return [], None  # `player_id` is from another portal. Even a cursor would say too much.
        matching = [
            table
            for table in tables
            if status in (None, table.game.status)
            and table.game.options.visibility in visibilities
            and group_id in (None, table.header.group_id)
            and not set(shelves).isdisjoint(shelves_of(table))
            and caller.may_see(table)
            and (player_id is None or player_id in table.player_ids)
        ]
        listed += without_forsaken(rami, caller, matching)
        cursor = page[-1] if len(in_range) > room else None
        if cursor is None or len(listed) == limit:
            break
    return listed, cursor


def _group_id(rami: Services, caller: Caller, group: str) -> str | None:
    group_id = rami.store.directory.find_group_id(caller.portal_id, group)
    if not (caller.is_portal or caller.oversees_group(caller.portal_id, group_id)):
        raise Forbidden("Only a portal, its staff and a group's teachers can list by `group`.")
    rami.store.upgrade.require_finished()
    return group_id


def _shelves(
    rami: Services,
    caller: Caller,
    player_id: str | None,
    reference: str | None,
    group_id: str | None,
) -> list[Shelf]:
    """The shortest shelves that hold all that is asked for."""
    if reference is not None:
        caller.require_portal()
        rami.store.upgrade.require_finished()
        return [reference_shelf(caller.portal_id, reference)]
    if player_id is None and group_id:
        return [Shelf(group_id)]
    if player_id is None and not caller.is_portal and caller.portal.may_public_tables:
        return [Shelf(caller.id), lobby_shelf(caller.portal_id, caller.group_id)]
    if player_id is None or player_id == caller.id:
        return [Shelf(caller.id)]
    if not (caller.is_portal or caller.oversees_player_id(player_id)):
        raise Forbidden(
            "Only a player, their teachers and their portal can list that player's games."
        )
    return [Shelf(player_id)]  # They may have been erased, so only their games say whose they are.
