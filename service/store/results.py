"""Each portal's feed of ended games, in the order that they were filed."""

from collections.abc import Callable
from typing import Any

from redis import Redis

from service.game import Millis
from service.store import keys
from service.store.client.script import Script
from service.store.sweeping import sweep_sorted_sets

_ADD = Script("add_result")


class ResultsFeed:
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

    def withdraw(self, portal_id: str, game_id: str) -> None:
        """If it is added again it goes to the end, where every cursor will reach it."""
        self._redis.zrem(keys.results(portal_id), game_id)

    def sweep(self, portal_of: Callable[[str], str | None]) -> None:
        """Remove every entry but those of a game that `portal_of` puts in that very feed."""

        def is_right(key: str, game_id: str) -> bool:
            return (portal_id := portal_of(game_id)) is not None and key == keys.results(portal_id)

        sweep_sorted_sets(self._redis, keys.results("*"), is_right)
