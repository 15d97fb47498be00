"""Each portal has its own RQ queues, and its own worker threads for as long as it has any due.

So a portal that is slow or dead holds up only itself: no other portal, and no turn. Its reminders
have lanes apart from its other webhooks, for the same reason.
"""

import threading
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from redis import Redis
from rq.timeouts import TimerDeathPenalty

from service.store import STORE_ERRORS, Store
from workers import jobs, queues

LANES_PER_PORTAL = 4
_POLL_SECONDS = 0.2


class Route(NamedTuple):
    queue_name: str
    job: Callable[[str], None]
    portal_id: str


class _ThreadWorker(queues.Worker):
    death_penalty_class = TimerDeathPenalty  # The usual one needs the main thread.


class Lanes:
    def __init__(self, store: Store, queue_redis: Redis) -> None:
        self._store, self._queue_redis = store, queue_redis
        self._threads: defaultdict[Route, list[threading.Thread]] = defaultdict(list)

    def run(self, stopping: threading.Event) -> None:
        while not stopping.wait(_POLL_SECONDS):
            with suppress(*STORE_ERRORS):
                for route, due in self.backlog().items():
                    self._open_lanes(route, due)

    def backlog(self) -> dict[Route, int]:
        """How many games have something due, on each route."""
        store, deliveries, now = self._store, self._store.deliveries, self._store.clock.now()
        portals = filter(None, map(store.portals.get, store.portals.ids()))
        told = [portal for portal in portals if portal.takes_webhooks]
        reminded = [portal for portal in told if portal.turn_reminder_seconds]
        routes = [Route(f"rami-webhooks-{p.id}", jobs.deliver_webhooks, p.id) for p in told]
        routes += [Route(f"rami-reminders-{p.id}", jobs.send_reminders, p.id) for p in reminded]
        counts = deliveries.due_counts([portal.id for portal in told], now)
        counts += deliveries.reminders.due_counts(reminded, now)
        return dict(zip(routes, counts, strict=True))

    def _open_lanes(self, route: Route, due: int) -> None:
        threads = self._threads[route]
        threads[:] = [thread for thread in threads if thread.is_alive()]
        for _ in range(min(due, LANES_PER_PORTAL - len(threads))):
            threads.append(threading.Thread(target=self._work, args=[route], daemon=True))
            threads[-1].start()

    def _work(self, route: Route) -> None:
        queue = queues.queue_named(route.queue_name, self._queue_redis)
        with suppress(*STORE_ERRORS):
            queues.enqueue(queue, route.job, route.portal_id)
            worker = _ThreadWorker([queue.name], self._queue_redis)
            worker.work(burst=True, logging_level="WARNING")
