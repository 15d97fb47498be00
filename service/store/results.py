"""Each portal's feed of ended games, in the order that they were filed."""

from typing import Any

from redis import Redis

from service.game import Millis
from service.store import keys
from service.store.client.script import Script

_ADD = Script("add_result")


class Results:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def add(self, portal_id: str, game_id: str, ended_at: Millis) -> None:
        _ADD(self._redis, [keys.results(portal_id)], [game_id, ended_at * 1000])

    def after(self, portal_id: str, position: int, limit: int) -> list[tuple[str, int]]:
        """Game ids with their positions."""
        rows: Any = self._redis.zrangebyscore(
            keys.results(portal_id), f"({position}", "+inf", 0, limit, withscores=True
        )
        return [(game_id.decode(), int(score)) for game_id, score in rows]
