"""Telling the subscribers what the process that appended did not. It has a thread of its own, so
that a large outbox delays no turn, and a flood of turns does not starve it."""

import threading

from service.application.services import Services
from service.runtime.process_log import log
from service.store import STORE_ERRORS, describe
from service.store.logs.schedule import SWEEP
from service.times import SECOND
from workers.failures import left_to_its_lease

#: Few enough to be done within their lease.
_CLAIM = 20


def relay_outbox(rami: Services, stopping: threading.Event) -> None:
    while not stopping.is_set():
        try:
            if relay_some(rami):
                continue
        except STORE_ERRORS as error:
            log.warning("Cannot read the outbox: %s", describe(error))
        stopping.wait(SWEEP / SECOND)


def relay_some(rami: Services) -> int:
    """One round of the partitions. Returns how many entries it tried."""
    outbox, clock, tried = rami.store.outbox, rami.store.clock, 0
    for partition, at in outbox.next_times().items():
        if at <= (now := clock.now()):
            for game_id, version in outbox.claim(partition, now, _CLAIM)[0]:
                tried += 1
                with left_to_its_lease(game_id=game_id):
                    rami.tables.publish(game_id, version)
    return tried
