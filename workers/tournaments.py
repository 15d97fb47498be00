"""The tournaments' due work and outbox, in a thread of their own.

Pairing a large round and making its games takes far longer than a turn. As a job in the queue of
turns, it would make every one of them wait.
"""

import threading
from collections.abc import Callable, Iterator
from functools import partial

from service.application.services import Services
from service.application.tournaments.progress import attend
from service.runtime.process_log import log
from service.store import STORE_ERRORS, describe
from service.store.logs.schedule import Schedule, Work
from workers.failures import left_to_its_lease

_POLL_SECONDS = 0.5


class TournamentRunner:
    def __init__(self, rami: Services) -> None:
        self._rami = rami

    def run(self, stopping: threading.Event) -> None:
        while not stopping.is_set():
            try:
                if self.do_due_work():
                    continue
            except STORE_ERRORS as error:
                log.warning("Cannot look for tournaments' work: %s", describe(error))
            stopping.wait(_POLL_SECONDS)

    def do_due_work(self) -> bool:
        """Whether there was any."""
        rami, logs, was_busy = self._rami, self._rami.store.tournament_logs, False
        steps: dict[Schedule, Callable[[Work], None]] = {
            logs.outbox: lambda work: rami.tournaments.publish(*work),
            logs.due: partial(attend, rami),
        }
        for schedule, step in steps.items():
            for work in self._claim(schedule):
                with left_to_its_lease(tournament_id=work.log_id):
                    step(work)
                was_busy = True
        return was_busy

    def _claim(self, schedule: Schedule) -> Iterator[Work]:
        """One at a time, so that no lease runs out while other work is being done."""
        clock = self._rami.store.clock
        for partition, at in schedule.next_times().items():
            if at <= (now := clock.now()):
                yield from schedule.claim(partition, now, limit=1)[0]
