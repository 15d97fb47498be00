"""In-process caches that threads can share. First in, first out, so that a read needs no lock."""

import threading
import time
from collections.abc import Callable, Hashable
from operator import itemgetter
from typing import Generic, TypeVar

from cachetools import FIFOCache

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")

#: How long another process may take to see a revocation, a ban or a new name.
FRESH_SECONDS = 2


class Cache(Generic[K, V]):
    """Holds the values last put, up to a total weight of `size`."""

    def __init__(self, size: int) -> None:
        self._held: FIFOCache[K, tuple[V, int]] = FIFOCache(size, getsizeof=itemgetter(1))
        self._writing, self._heaviest = threading.Lock(), size // 2

    def get(self, key: K) -> V | None:
        try:
            return self._held[key][0]
        except KeyError:
            return None

    def put(self, key: K, value: V, weight: int = 1) -> None:
        with self._writing:  # cachetools would refuse a giant, which costs the most to make again.
            self._held[key] = value, min(weight, self._heaviest)

    def drop(self, key: K) -> None:
        with self._writing:
            self._held.pop(key, None)


class FreshCache(Generic[K, V]):
    """Remembers what `load` finds, for `FRESH_SECONDS`. What it does not find is asked again."""

    def __init__(self, load: Callable[[K], V | None]) -> None:
        self._found: Cache[K, tuple[float, V]] = Cache(10_000)
        self._load, self.drop = load, self._found.drop

    def get(self, key: K, *, fresh: bool = False) -> V | None:
        if fresh:
            self.drop(key)
        now = time.monotonic()
        if (cached := self._found.get(key)) and now < cached[0]:
            return cached[1]
        if (value := self._load(key)) is not None:
            self._found.put(key, (now + FRESH_SECONDS, value))
        return value
