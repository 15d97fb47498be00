"""The requests that a process has in hand."""

#: Enough to fill a batch to Redis, and few enough that each of them ends soon.
PLACES = 64
PLACES_FOR_ONE_CALLER = PLACES // 2
#: A request that takes longer, such as the reading of a very long log, goes on without its place.
LONGEST_STAY_SECONDS = 2


class Places:
    def __init__(self) -> None:
        #: For each holder, its caller and when it came. The oldest comes first.
        self._holders: dict[object, tuple[str, float]] = {}
        self._held_by: dict[str, int] = {}

    def take(self, caller: str, holder: object, now: float) -> bool:
        held_by = self._held_by
        while len(self._holders) >= PLACES or held_by.get(caller, 0) >= PLACES_FOR_ONE_CALLER:
            oldest, (_, since) = next(iter(self._holders.items()))
            if now - since < LONGEST_STAY_SECONDS:
                return False
            self.give_up(oldest)
        self._holders[holder] = caller, now
        held_by[caller] = held_by.get(caller, 0) + 1
        return True

    def give_up(self, holder: object) -> None:
        if held := self._holders.pop(holder, None):
            caller, _ = held
            if others := self._held_by.pop(caller) - 1:
                self._held_by[caller] = others
