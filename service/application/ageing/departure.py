"""How a log leaves Redis, whether it is being archived or deleted.

Its tombstone comes first and the log goes last. So after a crash, the log is still there to say
what else must go.
"""

from collections.abc import Iterable, Sequence

from more_itertools import map_reduce

from service.application.lobby.rematches import rematch_id
from service.application.services import Services
from service.archive.repository import AnyRepository
from service.game.table import Table
from service.store.logs.kinds import AnyLog, portal_of
from service.store.logs.tombstones import Fate
from service.times import DAY, SECOND, Millis

#: Longer than any request that could still be about to make a log with the same id.
_SHORTEST_TOMBSTONE: Millis = 600 * SECOND


def place_tombstones(
    rami: Services, repository: AnyRepository, logs: Sequence[AnyLog], fate: Fate
) -> None:
    """A tombstone stays until nothing leads to the log's id, or the log could be made again.

    Idempotency keys and quick-play lead to it for a day. A game leads to its rematch for as long
    as it stays, and any game from store format 1 may be a rematch: only an archive remembers those.
    """
    now = rami.store.clock.now()
    lifetimes: dict[str, Millis | None] = {
        log.id: max(log.at + DAY - now, _SHORTEST_TOMBSTONE) for log in logs
    }
    unknown_until = 0 if rami.archive else rami.store.upgrade.upgraded_at()
    for table in _games_among(logs):
        if table.header.rematch_of or table.game.created_at < unknown_until:
            lifetimes[table.id] = None
    repository.logs.in_redis.tombstones.place(fate, lifetimes)


def remove(repository: AnyRepository, logs: Sequence[AnyLog]) -> None:
    """They must have their tombstones."""
    in_redis = repository.logs.in_redis
    tombstones = in_redis.tombstones
    for portal_id, own_ids in ids_by_portal(logs).items():
        in_redis.loose_ends.forget_webhooks(portal_id, own_ids)
    tombstones.remove_logs(log.id for log in logs)
    follows = {t.id: old_id for t in _games_among(logs) if (old_id := t.header.rematch_of)}
    traces = zip(follows, tombstones.traces([*follows.values()]), strict=True)
    unreachable = [game_id for game_id, old in traces if not old.has_log]
    tombstones.let_expire([*unreachable, *rematch_ids(logs)], DAY)
    in_redis.endings.remove((portal_of(log), log.id) for log in logs)


def ids_by_portal(logs: Iterable[AnyLog]) -> dict[str, list[str]]:
    return map_reduce(logs, portal_of, lambda log: log.id)


def rematch_ids(logs: Iterable[AnyLog]) -> list[str]:
    return [rematch_id(table.id) for table in _games_among(logs)]


def _games_among(logs: Iterable[AnyLog]) -> list[Table]:
    return [log for log in logs if isinstance(log, Table)]
