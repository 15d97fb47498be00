"""Each portal's feed of ended games, in the order that they were filed."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from redis import Redis

from service.store import keys
from service.store.client.script import Script
from service.store.lobby.sweeping import sweep_sorted_sets
from service.times import Millis

_ADD = Script("add_result")
_READ = Script("read_results")
_REMOVE = Script("remove_results")


class Page(NamedTuple):
    #: Game ids with their positions.
    results: list[tuple[str, int]]
    #: The archive may hold results up to this position. Later ones were all still in Redis.
    removed_up_to: int


class ResultsFeed:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def add(self, portal_id: str, game_id: str, ended_at: Millis) -> None:
        # Positions count microseconds, so games that end in one millisecond each get their own.
        _ADD(self._redis, _keys(portal_id), [game_id, ended_at * 1000])

    def page(self, portal_id: str, after: int, limit: int) -> Page:
        found, removed_up_to = _READ(self._redis, _keys(portal_id), [after, limit])
        pairs = zip(found[::2], found[1::2], strict=True)
        return Page([(id.decode(), int(float(score))) for id, score in pairs], int(removed_up_to))

    def positions(self, portal_id: str, game_ids: list[str]) -> dict[str, int]:
        scores: Any = self._redis.zmscore(keys.results(portal_id), game_ids)
        return {id: int(score) for id, score in zip(game_ids, scores, strict=True) if score}

    def remove(self, portal_id: str, game_ids: Sequence[str]) -> None:
        """If one is added again it goes to the end, where every cursor will reach it."""
        _REMOVE(self._redis, _keys(portal_id), [0, *game_ids])

    def note_removed_up_to(self, portal_id: str, position: int) -> None:
        _REMOVE(self._redis, _keys(portal_id), [position])

    def sweep(self, portal_of: Callable[[str], str | None]) -> None:
        """Remove every entry but those of a game that `portal_of` puts in that very feed."""

        def is_right(key: str, game_id: str) -> bool:
            return (portal_id := portal_of(game_id)) is not None and key == keys.results(portal_id)

        sweep_sorted_sets(self._redis, keys.results("*"), is_right)


def _keys(portal_id: str) -> list[str]:
    return [keys.results(portal_id), keys.removed_results(portal_id)]
