from typing import Any, get_args

from msgspec.structs import asdict
from sqlalchemy import select

from service.application.access import Caller
from service.application.services import Services
from service.archive.schema import actions
from service.store.logs.actions import KEPT_FOR, Action, Deed, Recorded, first_position_at
from service.times import Millis, to_timestamp

DEEDS: tuple[Deed, ...] = get_args(Deed)

_ALL = select(actions.c.position, *actions.c[Action.__struct_fields__]).order_by(actions.c.position)


def list_actions(
    rami: Services,
    caller: Caller,
    *,
    since: Millis = 0,
    player_id: str | None = None,
    cursor: str | None = None,
    limit: int,
) -> tuple[list[dict[str, Any]], str | None]:
    """The oldest after the cursor, and the cursor for the next page if there is one."""
    caller.require_portal()
    first = first_position_at(max(since, rami.store.clock.now() - KEPT_FOR))
    query = _ALL.where(
        actions.c.portal_id == caller.portal_id,
        actions.c.position >= max(first, int(cursor or 0) + 1),
    )
    if player_id:
        query = query.where(actions.c.player_id == player_id)
    with rami.read_side.reading_actions() as connection:
        rows = connection.execute(query.limit(limit + 1)).all()
    page = [Recorded(position, Action(*fields)) for position, *fields in rows[:limit]]
    return [*map(_document, page)], str(page[-1].position) if len(rows) > limit else None


def _document(recorded: Recorded) -> dict[str, Any]:
    document = {"at": to_timestamp(recorded.at), **asdict(recorded.action)}
    del document["portal_id"]
    return document
