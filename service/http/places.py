"""The requests that a process has in hand."""

from collections import Counter

#: Enough to fill a batch to Redis, and few enough that each of them ends soon.
PLACES = 64
PLACES_FOR_ONE_CALLER = PLACES // 2
#: A request that takes longer, such as the reading of a very long log, goes on without its place.
LONGEST_STAY_SECONDS = 2


class Places:
    def __init__(self) -> None:
        #: For each holder, its caller and when it came. The oldest comes first.
        self._holders: dict[object, tuple[str, float]] = {}
        self._held_by: Counter[str] = Counter()

    def take(self, caller: str, holder: object, now: float) -> bool:
        while len(self._holders) >= PLACES or self._held_by[caller] >= PLACES_FOR_ONE_CALLER:
            oldest, (_, since) = next(iter(self._holders.items()))
            if now - since < LONGEST_STAY_SECONDS:
                return False
            self.give_up(oldest)
        self._holders[holder] = caller, now
        self._held_by[caller] += 1
        return True

    def give_up(self, holder: object) -> None:
        if held := self._holders.pop(holder, None):
            caller, _ = held
            self._held_by[caller] -= 1
            if not self._held_by[caller]:
                self._held_by.pop(caller)
