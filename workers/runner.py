"""Due work that needs no queue: the outboxes, and the tournaments' rounds.

Each runner has a thread of its own. So a large outbox or a large round delays no turn, and a flood
of turns starves neither.
"""

import threading
from collections.abc import Callable, Mapping
from functools import partial

from service.application.services import Services
from service.application.tournaments.progress import attend
from service.runtime.process_log import log
from service.store import STORE_ERRORS, describe
from service.store.logs.schedule import Schedule, Work
from workers.failures import left_to_its_lease

_POLL_SECONDS = 0.5


class Runner:
    def __init__(
        self, rami: Services, steps: Mapping[Schedule, Callable[[Work], None]], at_once: int
    ) -> None:
        """It claims `at_once` entries at a time, which must all be done within their lease."""
        self._clock, self._steps, self._at_once = rami.store.clock, steps, at_once

    def run(self, stopping: threading.Event) -> None:
        while not stopping.is_set():
            try:
                if self.do_due_work():
                    continue
            except STORE_ERRORS as error:
                log.warning("Cannot look for due work: %s", describe(error))
            stopping.wait(_POLL_SECONDS)

    def do_due_work(self) -> int:
        """One round of the partitions. Returns how many entries it tried."""
        tried = 0
        for schedule, step in self._steps.items():
            for partition, at in schedule.next_times().items():
                if at <= (now := self._clock.now()):
                    for work in schedule.claim(partition, now, self._at_once)[0]:
                        tried += 1
                        with left_to_its_lease(log_id=work.log_id):
                            step(work)
        return tried


def games_runner(rami: Services) -> Runner:
    return Runner(rami, {rami.store.outbox: lambda work: rami.tables.publish(*work)}, at_once=20)


def tournaments_runner(rami: Services) -> Runner:
    logs = rami.store.tournament_logs
    steps: dict[Schedule, Callable[[Work], None]] = {
        logs.outbox: lambda work: rami.tournaments.publish(*work),
        logs.due: partial(attend, rami),
    }
    return Runner(rami, steps, at_once=1)
