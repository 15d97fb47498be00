"""What still follows from an ended log, and keeps it in Redis: its outbox entry and webhooks."""

from collections.abc import Sequence
from typing import Any

from redis import Redis

from service.store import keys
from service.store.client.connection import pipeline
from service.store.logs.kinds import AnyLog, portal_of
from service.times import Millis

#: Webhook progress is kept by log id. This prefix tells a tournament's from a game's.
TOURNAMENT_PREFIX = "tournament_"

_WEBHOOK_PROGRESS = ("delivered", "tries")


class LooseEnds:
    def __init__(self, redis: Redis, kind: str) -> None:
        self._redis, self._kind = redis, kind
        self._prefix = TOURNAMENT_PREFIX if kind else ""

    def of(self, logs: Sequence[AnyLog]) -> dict[str, Millis]:
        """For each that has one, when it is next tried.

        The outbox is read first: it is the outbox's work that makes webhooks pending.
        """
        outbox, webhooks = pipeline(self._redis), pipeline(self._redis)
        for log in logs:
            outbox.zscore(
                keys.outbox(keys.partition(log.id), self._kind), f"{log.id}:{log.version}"
            )
            webhooks.zscore(keys.webhooks(portal_of(log), "pending"), self._prefix + log.id)
        found = zip(logs, outbox.execute(), webhooks.execute(), strict=True)
        return {t.id: int(a or b or 0) for t, a, b in found if a is not None or b is not None}

    def forget_webhooks(self, portal_id: str, log_ids: Sequence[str]) -> None:
        """A log with a webhook that was given up keeps its progress, so that it can be resent."""
        kept = {_log_of(webhook_id) for webhook_id in self._failures(portal_id, log_ids)}
        if forgotten := [self._prefix + id for id in log_ids if id not in kept]:
            pipe = pipeline(self._redis)
            for part in ("pending", "owed"):
                pipe.zrem(keys.webhooks(portal_id, part), *forgotten)
            for part in _WEBHOOK_PROGRESS:
                pipe.hdel(keys.webhooks(portal_id, part), *forgotten)
            pipe.execute()

    def forget_failures(self, portal_id: str, log_ids: Sequence[str]) -> None:
        if failures := self._failures(portal_id, log_ids):
            self._redis.hdel(keys.webhooks(portal_id, "failed"), *failures)

    def _failures(self, portal_id: str, log_ids: Sequence[str]) -> list[str]:
        wanted = set(log_ids)
        stored: Any = self._redis.hscan_iter(keys.webhooks(portal_id, "failed"), count=1000)
        return [id.decode() for id, _ in stored if _log_of(id.decode()) in wanted]


def _log_of(webhook_id: str) -> str:
    """Ids read `msg_<log id>_...`."""
    return webhook_id.partition("_")[2].partition("_")[0]
