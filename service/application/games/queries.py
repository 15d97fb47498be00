"""Reading games. The lists say where to look, and each game's own log has the last word."""

from collections.abc import Iterator
from contextlib import suppress

from service.application.access import Caller
from service.application.errors import NoSuchGame
from service.application.operations.upgrading import require_backfilled
from service.application.services import Services
from service.eventsourcing.errors import UnreadableLog
from service.game import LEVELS, InvalidSetup, Status
from service.game.table import Table
from service.projections.lists import lobby_shelf, shelves_of
from service.store.lobby.listings import STATUSES, Listed, Shelf

#: Reading this many of a log's events counts as one more of a player's requests.
_EVENTS_PER_REQUEST = 1000


def get_game(rami: Services, caller: Caller, game_id: str, at: int | None = None) -> Table:
    table = rami.tables.load(game_id)
    caller.require_sight_of(table)
    if at is None or at == table.version:
        return table
    if at > table.version:
        raise InvalidSetup("at", f"The game is only at version {table.version}.")
    spend_reading(rami, caller, at)
    return rami.tables.load_at(game_id, at)


def spend_reading(rami: Services, caller: Caller, events: int) -> None:
    if caller.player_id and events >= _EVENTS_PER_REQUEST:
        rami.limits.requests.spend(caller.player_id, events // _EVENTS_PER_REQUEST)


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
    statuses = [status] if status else STATUSES
    shelves = _shelves(rami, caller, player_id, reference)
    levels = [level] if level else [*LEVELS]
    found = rami.store.listings.newest(shelves, statuses, levels, cursor, limit + 1)
    if "ended" in statuses and (archive := rami.archive):
        found += archive.listings.newest(shelves, levels, cursor, limit + 1)
        found = sorted({listed.position: listed for listed in found}.values(), reverse=True)
    tables = [
        table
        for table in _tables_in(rami, found[:limit])
        if table.game.status in statuses
        and not set(shelves).isdisjoint(shelves_of(table))
        and caller.may_see(table)
        and (player_id is None or player_id in table.player_ids)
    ]
    return tables, found[limit - 1].position if len(found) > limit else None


def live_tables_of(rami: Services, player_id: str) -> Iterator[Table]:
    shelves, before = [Shelf(player_id, "all")], None
    while found := rami.store.listings.newest(shelves, STATUSES[:2], [*LEVELS], before, 100):
        for table in _tables_in(rami, found):
            if not table.game.result and player_id in table.player_ids:
                yield table
        before = found[-1].position


def list_results(
    rami: Services, caller: Caller, cursor: int, limit: int
) -> tuple[list[Table], int]:
    """The portal's games that ended after the cursor. Empty only when there are no more."""
    caller.require_portal()
    feed, tables = rami.store.results, list[Table]()
    while not tables and (found := _results_after(rami, caller.portal_id, cursor, limit)):
        for game_id, _ in found:
            try:
                table = rami.tables.load(game_id)
            except NoSuchGame:  # A Cluster's failover can lose a log and keep its result.
                continue
            except UnreadableLog:  # Once it is repaired, the outbox files it again at the end.
                feed.remove(caller.portal_id, [game_id])
                continue
            if table.game.result and caller.may_see(table):
                tables.append(table)
        cursor = found[-1][1]
    return tables, cursor


def _results_after(
    rami: Services, portal_id: str, cursor: int, limit: int
) -> list[tuple[str, int]]:
    """A portal that keeps up with its feed never needs the archive."""
    found, removed_up_to = rami.store.results.page(portal_id, cursor, limit)
    if cursor < removed_up_to and (archive := rami.archive):
        found += archive.results.between(portal_id, cursor, removed_up_to, limit)
    return sorted(dict(found).items(), key=lambda result: result[1])[:limit]


def _tables_in(rami: Services, found: list[Listed]) -> Iterator[Table]:
    """One round trip tells which of the cached games are still as their logs have them."""
    heads = rami.store.logs.last_entries([listed.game_id for listed in found])
    for listed in found:
        with suppress(NoSuchGame, UnreadableLog):
            head = heads.get(listed.game_id)
            table = rami.tables.load(listed.game_id, head.hash if head else None)
            rami.store.listings.clear_if_outdated(listed, table.game.status)
            yield table


def _shelves(
    rami: Services, caller: Caller, player_id: str | None, reference: str | None
) -> list[Shelf]:
    own, sees_public = Shelf(caller.id, "all"), caller.portal.may_public_tables
    if reference is not None:
        caller.require_portal()
        require_backfilled(rami)
        return [Shelf.for_reference(caller.portal_id, reference)]
    if player_id is None and not caller.is_portal and sees_public:
        return [own, lobby_shelf(caller.portal_id, caller.group_id)]
    if player_id in (None, caller.id):
        return [own]
    player = rami.store.players.get(player_id or "")
    if not player or player.portal_id != caller.portal_id:
        return []
    if caller.is_portal:
        return [Shelf(player.id, "all")]
    is_neighbour = sees_public and player.group_id == caller.group_id
    return [own, Shelf(player.id, "public")] if is_neighbour else [own]
