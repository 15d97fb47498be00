"""The actions' copy in SQL. No log holds them, so in an archive this copy is primary data."""

from collections.abc import Sequence

from msgspec.structs import asdict
from sqlalchemy import Connection, delete, func, insert, select

from service.archive.database import Database
from service.archive.schema import actions
from service.store import Store
from service.store.logs.actions import KEPT_FOR, Recorded, first_position_at

#: Actions copied, or forgotten, in one transaction.
_PAGE = 1000

_LAST = select(func.max(actions.c.position))


def move_to_the_archive(store: Store, archive: Database) -> bool:
    """One page of them. True if more may be waiting."""
    if page := store.actions.starting_at(0, _PAGE):
        with archive.writing("actions") as connection:
            _add(connection, page)
        store.actions.remove_before(page[-1].position + 1)
    return len(page) == _PAGE


def copy_to_a_cache(store: Store, cache: Database) -> bool:
    """As above, but Redis keeps them. If it lacks the cache's last, the cache starts again."""
    with cache.reading() as connection:
        last = connection.scalar(_LAST)
    page = store.actions.starting_at(last or 0, _PAGE)
    positions = [position for position, _ in page]
    if positions == ([last] if last else []):
        return False
    is_rolled_back = last is not None and positions[:1] != [last]
    with cache.writing("actions", durable=False) as connection:
        if connection.scalar(_LAST) != last:
            return True  # Another process was quicker.
        if is_rolled_back:
            connection.execute(delete(actions))
            return True
        _add(connection, page)
    return len(page) == _PAGE


def forget_the_oldest(store: Store, database: Database) -> bool:
    """One page of those that have been kept for long enough. False if there was none."""
    is_old = actions.c.position < first_position_at(store.clock.now() - KEPT_FOR)
    oldest = select(actions.c.position).where(is_old).order_by(actions.c.position).limit(_PAGE)
    with database.reading() as connection:
        positions = connection.scalars(oldest).all()
    if positions:
        store.actions.remove_before(positions[-1] + 1)
        with database.writing("actions", durable=False) as connection:
            connection.execute(delete(actions).where(actions.c.position <= positions[-1]))
    return bool(positions)


def _add(connection: Connection, page: Sequence[Recorded]) -> None:
    """Some may be there already, after a crash or a restore."""
    in_range = actions.c.position.between(page[0].position, page[-1].position)
    known = set(connection.scalars(select(actions.c.position).where(in_range)).all())
    if rows := [{"position": at, **asdict(action)} for at, action in page if at not in known]:
        connection.execute(insert(actions), rows)
