"""Webhook progress: how far each game's log has been told to its portal.

No message is stored. Each is made from the log as it is sent, so an erased id is in none.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec
from redis import Redis

from service.store import keys
from service.store.client.connection import pipeline
from service.store.client.script import Script
from service.store.webhooks.reminders import Reminders
from service.times import Millis

_CLAIM = Script("claim")
_OWE = Script("owe_webhooks")
_ADVANCE = Script("advance_webhooks")
_REWIND = Script("rewind_webhooks")


class Delivery(NamedTuple):
    """A lease on a game's next webhook. One game has one at a time, which keeps their order."""

    portal_id: str
    game_id: str
    delivered: int
    attempt: int


class Failure(msgspec.Struct, frozen=True):
    webhook_id: str
    type: str
    game_id: str
    version: int
    attempts: int
    at: Millis
    error: str
    #: `None` once it has been given up.
    retry_at: Millis | None


class Deliveries:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self.reminders = Reminders(redis)

    def owe(self, portal_id: str, game_id: str, version: int, now: Millis) -> None:
        _OWE(self._redis, _keys(portal_id)[:3], [game_id, version, now])

    def due_counts(self, portal_ids: Sequence[str], now: Millis) -> list[int]:
        pipe = pipeline(self._redis)
        for portal_id in portal_ids:
            pipe.zcount(keys.webhooks(portal_id, "pending"), "-inf", now)
        return list(pipe.execute())

    def claim(self, portal_id: str, now: Millis, lease: Millis) -> Delivery | None:
        pending, _, delivered, tries = _keys(portal_id)
        claimed, _ = _CLAIM(self._redis, [pending, tries], [now, 1, lease, lease])
        if not claimed:
            return None
        pipe = pipeline(self._redis)
        version, attempt = pipe.hget(delivered, claimed[0]).hget(tries, claimed[0]).execute()
        return Delivery(portal_id, claimed[0].decode(), int(version or 0), int(attempt or 1))

    def advance(self, delivery: Delivery, version: int, now: Millis) -> None:
        args: list[str | int] = [delivery.game_id, delivery.delivered, version, now]
        _ADVANCE(self._redis, _keys(delivery.portal_id), args)

    def record_failure(self, portal_id: str, failure: Failure) -> None:
        failed = keys.webhooks(portal_id, "failed")
        self._redis.hset(failed, failure.webhook_id, msgspec.json.encode(failure))
        if failure.retry_at:
            pending = keys.webhooks(portal_id, "pending")
            self._redis.zadd(pending, {failure.game_id: failure.retry_at}, xx=True)

    def forget_failure(self, portal_id: str, webhook_id: str) -> None:
        self._redis.hdel(keys.webhooks(portal_id, "failed"), webhook_id)

    def failures(self, portal_id: str) -> list[Failure]:
        stored: Any = self._redis.hscan_iter(keys.webhooks(portal_id, "failed"), count=1000)
        failures = (msgspec.json.decode(value, type=Failure) for value in dict(stored).values())
        return sorted(failures, key=lambda failure: failure.at)

    def resend(self, portal_id: str, failure: Failure, now: Millis) -> None:
        """The game's later webhooks follow it again, so that the last word is still the last."""
        _REWIND(self._redis, _keys(portal_id), [failure.game_id, failure.version, now])

    def abandon(self, portal_id: str) -> None:
        """Forget all that has not been delivered."""
        parts = ("pending", "owed", "tries", "failed")
        self._redis.delete(*(keys.webhooks(portal_id, part) for part in parts))
        self.reminders.abandon(portal_id)


def _keys(portal_id: str) -> list[str]:
    return [keys.webhooks(portal_id, part) for part in ("pending", "owed", "delivered", "tries")]
