"""A player's statistics: those of the games in Redis, plus those of the archive."""

from typing import Any

from service.application.access import Caller
from service.application.operations.upgrading import require_backfilled
from service.application.people.players import get_player
from service.application.services import Services
from service.eventsourcing.errors import Unavailable
from service.game import LEVELS
from service.projections.stats import OPPONENTS
from service.store.stats import COUNTS, Totals

_MAX_TRIES = 10


def get_stats(rami: Services, caller: Caller, player_id: str) -> dict[str, Any]:
    player = get_player(rami, caller, player_id)
    require_backfilled(rami)
    totals = _totals(rami, player.id)
    rows: list[dict[str, Any]] = [
        {"level": level, "against": against} | {n: totals[level, against, n] for n in COUNTS}
        for level in LEVELS
        for against in OPPONENTS
        if totals[level, against, "games"]
    ]
    return {name: sum(row[name] for row in rows) for name in COUNTS} | {"by_level": rows}


def _totals(rami: Services, player_id: str) -> Totals:
    """A game is marked as moving before the archive counts it. So if Redis says the same before
    and after the archive is read, every game has been counted once.
    """
    in_redis = rami.store.stats.of(player_id)
    if (archive := rami.archive) is None:
        return in_redis.totals
    for _ in range(_MAX_TRIES):
        archived, before = archive.stats.beyond(player_id, in_redis), in_redis
        if (in_redis := rami.store.stats.of(player_id)) == before:
            return in_redis.totals + archived
    raise Unavailable("This player's games are being archived. Try again.")
