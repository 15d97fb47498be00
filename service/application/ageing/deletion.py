"""Deleting ended games, from Redis and from the archive."""

from collections.abc import Iterator, Sequence

from service.application.access import Caller
from service.application.actions.recording import record
from service.application.ageing import departure
from service.application.errors import GameNotOver
from service.application.games.queries import get_game
from service.application.services import Services
from service.audit.ledger import Cause
from service.eventsourcing.errors import Refusal
from service.game.table import Table
from service.store.logs.feed import Fact


class GameNotSettled(Refusal):
    code = "game_not_settled"


def delete_game(rami: Services, caller: Caller, game_id: str) -> None:
    table = get_game(rami, caller, game_id)
    caller.require_portal()
    if not table.game.result:
        raise GameNotOver("Only an ended game can be deleted. Cancel it first.")
    if archive := rami.archive:
        archive.database.ping()  # So that a 503 mostly means that nothing has been done.
    if rami.store.loose_ends.of([table]):
        raise GameNotSettled(
            "This game's result is still being filed, or its webhooks delivered. Try again later."
        )
    record(rami, caller, "deleted", game_id=table.id)
    delete(rami, [table], "portal")


def delete(rami: Services, tables: Sequence[Table], cause: Cause) -> None:
    """They must have ended, and have no loose ends."""
    if not tables:
        return
    archive, game_ids = rami.archive, [table.id for table in tables]
    rami.store.tombstones.begin_deleting(game_ids, cause)
    facts = (Fact("deleted", t.header.portal_id, t.id, t.hash, cause) for t in tables)
    rami.store.feed.note(facts, rami.store.clock.now())
    departure.place_tombstones(rami, tables, "deleted")
    for portal_id, own_ids in departure.ids_by_portal(tables).items():
        rami.store.loose_ends.forget_failures(portal_id, own_ids)
    for table in tables:
        if code := table.header.invite_code:
            rami.store.invite_codes.release(table.header.portal_id, code, table.id)
    if archive:
        archive.games.delete(game_ids)
    departure.remove(rami, tables)
    rami.store.scrubbing.request()
    rami.store.tombstones.finish_deleting(game_ids)


def delete_once_settled(rami: Services, tables: Sequence[Table], cause: Cause) -> None:
    """They must have ended. Those that have loose ends are left to the workers."""
    if held := rami.store.loose_ends.of(tables):
        rami.store.tombstones.begin_deleting(held, cause)
    delete(rami, [table for table in tables if table.id not in held], cause)


def finish_deletions(rami: Services) -> Iterator[None]:
    """Those that a crash or an outage cut short, or that wait for a loose end."""
    for game_id, cause in rami.store.tombstones.deletions_under_way().items():
        delete_once_settled(rami, [table] if (table := rami.tables.find(game_id)) else [], cause)
        if not rami.tables.store.exists(game_id):
            if archive := rami.archive:  # The earlier try may have reached no standby.
                archive.games.delete([game_id])
            rami.store.tombstones.finish_deleting([game_id])
        yield
