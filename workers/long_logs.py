"""Long logs are folded in a thread of their own: one can take seconds, and turns must not wait."""

import threading
from queue import PriorityQueue

from service.application.errors import NoSuchGame
from service.application.services import Services
from service.store.logs.schedule import Work
from workers.failures import left_to_its_lease

#: This many events are read and folded in a few milliseconds.
LONG = 400


class LongLogs:
    def __init__(self, rami: Services) -> None:
        self._tables, self._store = rami.tables, rami.store
        self._shortest_first = PriorityQueue[tuple[int, Work]]()
        self._waiting: set[Work] = set()

    def sets_aside(self, work: Work) -> bool:
        """True if this process has far to catch up. The work falls due again once it has."""
        cached = self._tables.cached(work.log_id)
        unread = work.version - (cached.version if cached else 0)
        if unread > LONG and work not in self._waiting:
            self._waiting.add(work)
            self._shortest_first.put((unread, work))
        return unread > LONG

    def run(self, stopping: threading.Event) -> None:
        while not stopping.is_set():
            self.fold_next()

    def fold_next(self) -> None:
        _, work = self._shortest_first.get()
        with left_to_its_lease(game_id=work.log_id):
            try:
                if self._tables.load(work.log_id).version >= work.version:
                    self._store.due.hand_back(work, self._store.clock.now())
            except NoSuchGame:
                self._store.due.settle([work])
        self._waiting.discard(work)
