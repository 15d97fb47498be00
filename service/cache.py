"""Small in-process caches. Those of cachetools need a lock, which made a move 3% dearer."""

import time
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")

#: How long another process may take to see a revocation, a ban or a new name.
FRESH_SECONDS = 2


class Cache(Generic[K, V]):
    """Holds the latest values put, weighing between `size` and twice `size`. It needs no lock."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._young: dict[K, V] = {}
        self._young_weight = 0
        self._old: dict[K, V] = {}

    def get(self, key: K) -> V | None:
        return self._young.get(key) or self._old.get(key)

    def put(self, key: K, value: V, weight: int = 1) -> None:
        if key not in self._young:
            if self._young_weight >= self._size:
                self._old, self._young, self._young_weight = self._young, {}, 0
            self._young_weight += weight
        self._young[key] = value

    def drop(self, key: K) -> None:
        self._young.pop(key, None)
        self._old.pop(key, None)


class FreshCache(Generic[K, V]):
    """Remembers what `load` finds, for `FRESH_SECONDS`. What it does not find is asked again."""

    def __init__(self, load: Callable[[K], V | None], size: int = 10_000) -> None:
        self._load, self._size = load, size
        self._found: dict[K, tuple[float, V]] = {}

    def get(self, key: K, *, fresh: bool = False) -> V | None:
        if fresh:
            self.drop(key)
        now = time.monotonic()
        if (cached := self._found.get(key)) and now < cached[0]:
            return cached[1]
        if (value := self._load(key)) is not None:
            if len(self._found) >= self._size:
                self._found.clear()  # Little is lost, since nothing stays fresh for long.
            self._found[key] = now + FRESH_SECONDS, value
        return value

    def drop(self, key: K) -> None:
        self._found.pop(key, None)
