"""Each ledger's epoch. A restore raises it, since it may take back entries that were signed."""

from typing import Any

from redis import Redis

from service.store import keys


class Epochs:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def of(self, portal_id: str) -> int:
        stored: Any = self._redis.hget(keys.ledger(portal_id, "head"), "epoch")
        return int(stored or 1)

    def begin_the_next(self, portal_id: str) -> None:
        self._redis.hset(keys.ledger(portal_id, "head"), "epoch", self.of(portal_id) + 1)
