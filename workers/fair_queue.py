"""A queue that its owners share equally, however much each puts in: weighted fair queueing.

Picture every owner with a server of their own. An item's rank is the time at which that server
would finish it. So the 500th item of one owner ranks far behind the first of another, and a cheap
item ranks before a costly one.
"""

import heapq
from collections.abc import Hashable
from itertools import count
from typing import Generic, TypeVar

T = TypeVar("T")


class FairQueue(Generic[T]):
    def __init__(self) -> None:
        #: Each item's finish, its order of arrival, its start, and itself.
        self._heap: list[tuple[int, int, int, T]] = []
        self._arrivals = count()
        #: Not a time of day: it is the start of the latest item served, in units of cost.
        self._now = 0
        self._busy_until: dict[Hashable, int] = {}

    def __len__(self) -> int:
        return len(self._heap)

    def push(self, owner: Hashable, cost: int, item: T) -> None:
        start = max(self._now, self._busy_until.get(owner, 0))
        self._busy_until[owner] = start + cost
        heapq.heappush(self._heap, (start + cost, next(self._arrivals), start, item))

    def pop(self) -> T:
        _, _, start, item = heapq.heappop(self._heap)
        self._now = max(self._now, start)
        if not self._heap:
            self._busy_until.clear()
        elif len(self._busy_until) > 2 * len(self._heap) + 1000:
            self._forget_idle_owners()
        return item

    def _forget_idle_owners(self) -> None:
        self._busy_until = {owner: at for owner, at in self._busy_until.items() if at > self._now}
