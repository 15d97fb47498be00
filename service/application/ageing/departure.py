"""How a game leaves Redis, whether it is being archived or deleted.

Its tombstone comes first and its log goes last. So after a crash, the log is still there to say
what else must go.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from service.application.lobby.rematches import rematch_id
from service.application.services import Services
from service.game.table import Table
from service.store.logs.tombstones import Fate
from service.times import DAY, SECOND, Millis

#: Longer than any request that could still be about to make a game with the same id.
_SHORTEST_TOMBSTONE: Millis = 600 * SECOND


def place_tombstones(rami: Services, tables: Sequence[Table], fate: Fate) -> None:
    """A tombstone stays until nothing leads to the game's id, or the game could be made again.

    Idempotency keys and quick-play lead to it for a day. A game leads to its rematch for as long
    as it stays, and any game from store format 1 may be a rematch: only an archive remembers those.
    """
    now, lifetimes = rami.store.clock.now(), dict[str, Millis | None]()
    unknown_until = 0 if rami.archive else rami.store.upgrade.upgraded_at()
    for table in tables:
        may_be_a_rematch = table.header.rematch_of or table.game.created_at < unknown_until
        lifetime = max(table.at + DAY - now, _SHORTEST_TOMBSTONE)
        lifetimes[table.id] = None if may_be_a_rematch else lifetime
    rami.store.tombstones.place(fate, lifetimes)


def remove(rami: Services, tables: Sequence[Table]) -> None:
    """They must have their tombstones."""
    tombstones = rami.store.tombstones
    for portal_id, game_ids in ids_by_portal(tables).items():
        rami.store.loose_ends.forget_webhooks(portal_id, game_ids)
    tombstones.remove_logs(table.id for table in tables)
    follows = {table.id: old_id for table in tables if (old_id := table.header.rematch_of)}
    traces = zip(follows, tombstones.traces([*follows.values()]), strict=True)
    unreachable = [game_id for game_id, old in traces if not old.has_log]
    tombstones.let_expire([*unreachable, *(rematch_id(table.id) for table in tables)], DAY)
    rami.store.endings.remove((table.header.portal_id, table.id) for table in tables)


def ids_by_portal(tables: Iterable[Table]) -> dict[str, list[str]]:
    found = defaultdict(list)
    for table in tables:
        found[table.header.portal_id].append(table.id)
    return found
