"""Each portal has its own RQ queue, and its own worker threads for as long as it has webhooks due.

So a portal that is slow or dead holds up only itself: no other portal, and no turn.
"""

import threading
from collections import defaultdict
from contextlib import suppress

from redis import Redis
from rq.timeouts import TimerDeathPenalty

from service.store import STORE_ERRORS, Store
from workers import jobs, queues

LANES_PER_PORTAL = 4
_POLL_SECONDS = 0.2


class _ThreadWorker(queues.Worker):
    death_penalty_class = TimerDeathPenalty  # The usual one needs the main thread.


class Lanes:
    def __init__(self, store: Store, queue_redis: Redis) -> None:
        self._store, self._queue_redis = store, queue_redis
        self._threads: defaultdict[str, list[threading.Thread]] = defaultdict(list)

    def run(self, stopping: threading.Event) -> None:
        while not stopping.wait(_POLL_SECONDS):
            with suppress(*STORE_ERRORS):
                for portal_id, due in self.backlog().items():
                    self._open_lanes(portal_id, due)

    def backlog(self) -> dict[str, int]:
        """For each portal that takes webhooks, how many games have one due."""
        store = self._store
        portals = filter(None, map(store.portals.get, store.portals.ids()))
        ids = [portal.id for portal in portals if portal.takes_webhooks]
        return dict(zip(ids, store.deliveries.due_counts(ids, store.clock.now()), strict=True))

    def _open_lanes(self, portal_id: str, due: int) -> None:
        threads = self._threads[portal_id]
        threads[:] = [thread for thread in threads if thread.is_alive()]
        for _ in range(min(due, LANES_PER_PORTAL - len(threads))):
            threads.append(threading.Thread(target=self._work, args=[portal_id], daemon=True))
            threads[-1].start()

    def _work(self, portal_id: str) -> None:
        queue = queues.queue_named(f"rami-webhooks-{portal_id}", self._queue_redis)
        with suppress(*STORE_ERRORS):
            queues.enqueue(queue, jobs.deliver_webhooks, [[portal_id]], queues.NO_TIMEOUT)
            worker = _ThreadWorker([queue.name], self._queue_redis)
            worker.work(burst=True, logging_level="WARNING")
