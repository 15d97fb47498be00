"""Slow work that no player is waiting for. It runs beside the jobs, a small step at a time."""

from collections.abc import Callable, Iterator
from functools import partial
from time import monotonic

from service.application.ageing import archiving, deletion, retention
from service.application.classes.deletion import finish_deleting_classes
from service.application.operations.codes import renew_codes
from service.application.operations.replay import take_up_repaired_logs
from service.application.operations.scrubbing import scrub_redis_files
from service.application.operations.upgrading import upgrade
from service.application.services import Services
from service.projections.background import Step
from service.times import SECOND, Millis

#: If a routine's worker is lost, another starts it again after this long.
_LEASE: Millis = 15 * SECOND
#: A routine gives way to the other chores after about this long.
_TURN_SECONDS = 0.1


class Routine:
    """A chore made of a long pass, which one of the workers makes every so many seconds."""

    def __init__(
        self, rami: Services, make_pass: Callable[[Services], Iterator[None]], seconds: int
    ) -> None:
        self._rami, self._make_pass, self._pause = rami, make_pass, seconds
        self._steps: Iterator[None] | None = None

    def __call__(self) -> bool:
        routines, name = self._rami.store.routines, self._make_pass.__name__
        steps, self._steps = self._steps, None  # A pass that fails is not resumed.
        if steps is None and not routines.claim(name, _LEASE):
            return False
        until, found_work = monotonic() + _TURN_SECONDS, False
        for _ in (steps := steps or self._make_pass(self._rami)):
            found_work = True
            if monotonic() > until:
                routines.put_off(name, _LEASE)
                self._steps = steps
                return True
        routines.put_off(name, self._pause * SECOND)
        return found_work


def all_chores(rami: Services) -> dict[str, Step]:
    """By name."""
    seconds_between = {
        deletion.finish_deletions: 10,
        finish_deleting_classes: 10,
        take_up_repaired_logs: 10,
        retention.clear_out_the_archive: 60,
        scrub_redis_files: 5,
        renew_codes: 86_400,
    }
    if rami.store.upgrade.steps_left():
        seconds_between[upgrade] = 5
    if rami.settings.guest_retention_days:
        seconds_between[retention.erase_absent_guests] = 3600
    if rami.tables.logs.has_archive:
        seconds_between[archiving.reconcile] = 3600
    routines = {each.__name__: Routine(rami, each, n) for each, n in seconds_between.items()}
    return {**routines, "clear_out_redis": partial(retention.clear_out_redis, rami)}
