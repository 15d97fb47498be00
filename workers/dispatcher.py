"""Turns due work into RQ jobs. Every worker runs one, and claims decide which gets what."""

import threading

from redis import Redis

from service.game import Millis
from service.runtime.process_log import log
from service.store import STORE_ERRORS, Store, describe
from service.store.client.connection import is_slot_moving
from service.store.schedule import FIRST_LEASE, SWEEP, Schedule, Work
from service.times import SECOND
from workers import jobs, queues

#: A bot that thinks for this long is interrupted, within its lease.
TURN_TIMEOUT_SECONDS = FIRST_LEASE // SECOND - 1

#: Work waits in its schedule and not in the queue, where its lease would run out.
_MAX_QUEUED = 20
_WAIT_FOR_ROOM: Millis = 10
_UPKEEP_BATCH = 100
_UPKEEP_TIMEOUT_SECONDS = 30


class Dispatcher:
    def __init__(self, store: Store, queue_redis: Redis) -> None:
        self._store = store
        self._turns = queues.queue_named(queues.TURNS, queue_redis)
        self._upkeep = queues.queue_named(queues.UPKEEP, queue_redis)
        self._next_times: dict[str, Millis] = {}
        self._next_sweep: Millis = 0

    def run(self, stopping: threading.Event) -> None:
        alarms = self._store.due.alarms()
        while not stopping.is_set():
            try:
                patience = self.dispatch()
            except STORE_ERRORS as error:
                log.warning("Cannot dispatch work: %s", describe(error))
                stopping.wait(0.5)
                continue
            if message := alarms.receive(patience / SECOND):
                partition, at = message.split()
                self._next_times[partition] = min(int(at), self._next_times.get(partition, int(at)))
            elif message is not None:
                self._next_sweep = 0
        alarms.close()

    def queue_depths(self) -> dict[str, int]:
        return {"turns": self._turns.count, "upkeep": self._upkeep.count}

    def dispatch(self) -> Millis:
        """Enqueue what is due, and return how long to wait before the next call."""
        clock = self._store.clock
        now = clock.now()
        # After a failover, the new primary's clock may be behind the old one's.
        if not self._next_sweep - SWEEP <= now < self._next_sweep:
            self._next_times = self._store.due.next_times()
            self._dispatch_upkeep(now)
            self._next_sweep = now + SWEEP
        if not self._dispatch_turns(now):
            return _WAIT_FOR_ROOM
        return max(0, min([self._next_sweep, *self._next_times.values()]) - clock.now())

    def _dispatch_turns(self, now: Millis) -> bool:
        """False if the queue has no room for all that is due."""
        due = sorted((at, partition) for partition, at in self._next_times.items() if at <= now)
        room = _MAX_QUEUED - self._turns.count if due else _MAX_QUEUED
        for _, partition in due:
            if room <= 0:
                return False
            claimed, next_time = _claim(self._store.due, partition, now, room)
            del self._next_times[partition]
            if next_time is not None:
                self._next_times[partition] = next_time
            if claimed:
                queues.enqueue(self._turns, jobs.take_turn, claimed, TURN_TIMEOUT_SECONDS)
                room -= len(claimed)
        return True

    def _dispatch_upkeep(self, now: Millis) -> None:
        outbox, batch = self._store.outbox, list[Work]()
        for partition, at in outbox.next_times().items():
            if at <= now and len(batch) < _UPKEEP_BATCH:
                batch += _claim(outbox, partition, now, _UPKEEP_BATCH - len(batch))[0]
        if batch:
            queues.enqueue(self._upkeep, jobs.keep_up, [[batch]], _UPKEEP_TIMEOUT_SECONDS)


def _claim(
    schedule: Schedule, partition: str, now: Millis, limit: int
) -> tuple[list[Work], Millis | None]:
    """A partition that a reshard is moving waits for the next sweep, and holds up no other."""
    try:
        return schedule.claim(partition, now, limit)
    except STORE_ERRORS as error:
        if is_slot_moving(error):
            return [], None
        raise
