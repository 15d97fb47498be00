"""Turns due work into RQ jobs. Every worker runs one, and claims decide which gets what.

RQ's queue is first come, first served. So a dispatcher keeps at most one short batch in it, and the
rest waits in its backlog, where newer work can still overtake.
"""

import threading

from redis import Redis

from service.application.services import Services
from service.runtime.process_log import log
from service.store import STORE_ERRORS, describe
from service.store.logs.schedule import SWEEP, Work
from service.times import SECOND, Millis
from workers import jobs, queues
from workers.backlog import Backlog, Claim
from workers.long_logs import LongLogs

#: An RQ job costs several turns' time, so after one batch the next gathers work for this long.
GATHERING: Millis = 30

_WAIT_FOR_ROOM: Millis = 5
#: Each claim means a read of its game, and the workers must not run dry meanwhile.
_CLAIMS_PER_BATCH = 200


class Dispatcher:
    def __init__(self, rami: Services, queue_redis: Redis, long_logs: LongLogs) -> None:
        self._tables, self._long_logs = rami.tables, long_logs
        self._due, self._clock = rami.store.due, rami.store.clock
        self._queue = queues.queue_named(queues.TURNS, queue_redis)
        self._backlog = Backlog()
        #: For each partition, when its first work falls due.
        self._next_times: dict[str, Millis] = {}
        self._sweep, self._renewal, self._pause = _Timer(), _Timer(), _Timer()
        self._last_job_id: str | None = None

    def run(self, stopping: threading.Event) -> None:
        alarms = self._due.alarms()
        while not stopping.is_set():
            try:
                patience = self.dispatch()
            except STORE_ERRORS as error:
                log.warning("Cannot dispatch work: %s", describe(error))
                stopping.wait(0.5)
                continue
            for number in range(_CLAIMS_PER_BATCH):
                if (alarm := alarms.receive(0 if number else patience / SECOND)) is None:
                    break
                self._hear(alarm)
        alarms.close()

    def gauges(self) -> dict[str, int]:
        overdue = self._backlog.claimed_by(self._clock.estimate() - SECOND)
        return {"turns": self._queue.count, "overdue": len(overdue)}

    def dispatch(self) -> Millis:
        """Enqueue a batch if there is work and room. Returns how long until the next call."""
        now = self._clock.now()
        if not self._sweep.is_running(now):
            self._next_times = self._due.next_times()
            self._sweep.start(now, SWEEP)
        if self._next_work(now) <= now and not self._pause.is_running(now):
            is_sent = self._has_room() and self._send_batch(now)
            self._pause.start(now, GATHERING if is_sent and not self._backlog else _WAIT_FOR_ROOM)
        now = self._clock.now()
        next_batch = max(self._pause.ends_at, self._next_work(now))
        return max(0, min(self._sweep.ends_at, next_batch) - now)

    def _hear(self, alarm: str) -> None:
        if alarm:
            partition, at = alarm.split()
            self._next_times[partition] = min(int(at), self._next_times.get(partition, int(at)))
        else:  # Some may have been missed.
            self._sweep = _Timer()

    def _next_work(self, now: Millis) -> Millis:
        return now if self._backlog else min(self._next_times.values(), default=now + SWEEP)

    def _has_room(self) -> bool:
        return self._last_job_id not in self._queue.get_job_ids()

    def _send_batch(self, now: Millis) -> bool:
        if not self._renewal.is_running(now):
            self._due.renew(self._backlog.claimed_by(now - SECOND), now)
            self._renewal.start(now, SECOND)
        for work in self._claim(now):
            if not self._long_logs.sets_aside(work):
                self._backlog.add(self._describe(work), now)
        if batch := self._backlog.next_batch():
            self._last_job_id = queues.enqueue(self._queue, jobs.take_turns, batch)
        return bool(batch)

    def _claim(self, now: Millis) -> list[Work]:
        claimed: list[Work] = []
        for at, partition in sorted((at, name) for name, at in self._next_times.items()):
            if at > now or len(claimed) >= _CLAIMS_PER_BATCH:
                break
            more, next_time = self._due.claim(partition, now, _CLAIMS_PER_BATCH - len(claimed))
            claimed += more
            del self._next_times[partition]
            if next_time is not None:
                self._next_times[partition] = next_time
        return claimed

    def _describe(self, work: Work) -> Claim:
        """The job shares this process's cache, so it seldom has to read the game again."""
        table = self._tables.cached(work.log_id)
        try:
            if table is None or table.version < work.version:
                table = self._tables.load(work.log_id)
        except STORE_ERRORS:
            raise
        except Exception:  # The job will meet the same, and knows what to do.
            return Claim(work)
        return Claim.at(table, work)


class _Timer:
    """It also ends if the clock steps back, as it can after a failover."""

    started_at: Millis = 0
    ends_at: Millis = 0

    def start(self, now: Millis, length: Millis) -> None:
        self.started_at, self.ends_at = now, now + length

    def is_running(self, now: Millis) -> bool:
        return self.started_at <= now < self.ends_at
