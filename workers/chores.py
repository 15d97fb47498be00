"""Slow work that no player is waiting for. It runs beside the jobs, a small step at a time."""

import threading
from collections.abc import Callable, Iterator

from service.application.ageing import deletion, draining, retention
from service.application.ledger.keeping import keep_ledgers
from service.application.operations.scrubbing import scrub_redis_files
from service.application.operations.upgrading import backfill_a_slice
from service.application.people.removal import finish_erasures
from service.application.services import Services
from service.archive.errors import ArchiveUnavailable
from service.runtime.process_log import log
from service.store import STORE_ERRORS, describe
from service.times import SECOND, Millis

#: It does one step, safely beside other workers, and says whether it found anything to do.
Chore = Callable[[Services], bool]

CHORES: list[Chore] = [backfill_a_slice, retention.clear_out_redis, keep_ledgers, finish_erasures]

_IDLE_SECONDS = 1
#: If a routine's worker is lost, another starts it again after this long.
_LEASE: Millis = 15 * SECOND


class Routine:
    """A chore made of a long pass, which one of the workers makes every so many seconds."""

    def __init__(self, make_pass: Callable[[Services], Iterator[None]], seconds: int) -> None:
        self.__name__, self._make_pass, self._pause = make_pass.__name__, make_pass, seconds
        self._steps: Iterator[None] | None = None

    def __call__(self, rami: Services) -> bool:
        routines, name = rami.store.routines, self.__name__
        steps, self._steps = self._steps, None  # A pass that fails is not resumed.
        if steps is None and not routines.claim(name, _LEASE):
            return False
        for _ in (steps := steps or self._make_pass(rami)):
            routines.put_off(name, _LEASE)
            self._steps = steps
            return True
        routines.put_off(name, self._pause * SECOND)
        return False


def all_chores(rami: Services) -> list[Chore]:
    chores: list[Chore] = [
        *CHORES,
        Routine(deletion.finish_deletions, 10),
        Routine(retention.clear_out_the_archive, 60),
        Routine(scrub_redis_files, 5),
    ]
    if rami.settings.guest_retention_days:
        chores.append(Routine(retention.erase_absent_guests, 3600))
    if rami.tables.logs.has_archive:
        chores.append(Routine(draining.sweep, 3600))
    return chores


def do_chores(rami: Services, stopping: threading.Event) -> None:
    chores, troubles = all_chores(rami), dict[Chore, str]()
    while not stopping.is_set():
        found_work = [_step(chore, rami, troubles) for chore in chores]
        if not any(found_work):
            stopping.wait(_IDLE_SECONDS)


def _step(chore: Chore, rami: Services, troubles: dict[Chore, str]) -> bool:
    """An outage is logged once for each chore, and not every second."""
    try:
        found_work = chore(rami)
    except ArchiveUnavailable as error:
        trouble = f"The archive is unavailable: {error.cause}"
    except STORE_ERRORS as error:
        trouble = describe(error)
    except Exception:
        log.exception("%s failed, and will run again", chore.__name__)
        return False
    else:
        troubles.pop(chore, None)
        return found_work
    if troubles.get(chore) != trouble:
        log.warning("%s will run again: %s", chore.__name__, trouble)
    troubles[chore] = trouble
    return False
