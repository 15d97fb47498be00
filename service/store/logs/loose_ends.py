"""What still follows from an ended game, and keeps it in Redis: its outbox entry and webhooks."""

from collections.abc import Sequence
from typing import Any

from redis import Redis

from service.game.table import Table
from service.store import keys
from service.store.client.connection import pipeline
from service.times import Millis

_WEBHOOK_PROGRESS = ("delivered", "tries")


class LooseEnds:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def of(self, tables: Sequence[Table]) -> dict[str, Millis]:
        """For each game that has one, when it is next tried.

        The outbox is read first: it is the outbox's work that makes webhooks pending.
        """
        outbox, webhooks = pipeline(self._redis), pipeline(self._redis)
        for table in tables:
            outbox.zscore(keys.outbox(keys.partition(table.id)), f"{table.id}:{table.version}")
            webhooks.zscore(keys.webhooks(table.header.portal_id, "pending"), table.id)
        found = zip(tables, outbox.execute(), webhooks.execute(), strict=True)
        return {t.id: int(a or b or 0) for t, a, b in found if a is not None or b is not None}

    def forget_webhooks(self, portal_id: str, game_ids: Sequence[str]) -> None:
        """A game with a webhook that was given up keeps its progress, so that it can be resent."""
        kept = {_game_of(webhook_id) for webhook_id in self._failures(portal_id, game_ids)}
        if forgotten := [game_id for game_id in game_ids if game_id not in kept]:
            pipe = pipeline(self._redis)
            for part in ("pending", "owed"):
                pipe.zrem(keys.webhooks(portal_id, part), *forgotten)
            for part in _WEBHOOK_PROGRESS:
                pipe.hdel(keys.webhooks(portal_id, part), *forgotten)
            pipe.execute()

    def forget_failures(self, portal_id: str, game_ids: Sequence[str]) -> None:
        if failures := self._failures(portal_id, game_ids):
            self._redis.hdel(keys.webhooks(portal_id, "failed"), *failures)

    def _failures(self, portal_id: str, game_ids: Sequence[str]) -> list[str]:
        wanted = set(game_ids)
        stored: Any = self._redis.hscan_iter(keys.webhooks(portal_id, "failed"), count=1000)
        return [id.decode() for id, _ in stored if _game_of(id.decode()) in wanted]


def _game_of(webhook_id: str) -> str:
    """Ids read `msg_<game id>_...`."""
    return webhook_id.partition("_")[2].partition("_")[0]
