"""Slow work that no player is waiting for. It runs beside the jobs, a small step at a time."""

import threading
from collections.abc import Callable

from service.application.services import Services
from service.application.upgrading import backfill_a_slice
from service.runtime.process_log import log
from service.store import STORE_ERRORS, describe

#: Each does one step, safely beside other workers, and says whether it found anything to do.
CHORES: list[Callable[[Services], bool]] = [backfill_a_slice]

_IDLE_SECONDS = 1


def do_chores(rami: Services, stopping: threading.Event) -> None:
    while not stopping.is_set():
        found_work = [_step(chore, rami) for chore in CHORES]
        if not any(found_work):
            stopping.wait(_IDLE_SECONDS)


def _step(chore: Callable[[Services], bool], rami: Services) -> bool:
    try:
        return chore(rami)
    except STORE_ERRORS as error:
        log.warning("%s will run again: %s", chore.__name__, describe(error))
    except Exception:
        log.exception("%s failed, and will run again", chore.__name__)
    return False
