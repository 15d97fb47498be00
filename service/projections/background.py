"""The loop for work that nobody is waiting for: the projections, and the workers' chores."""

import threading
from collections.abc import Callable

from service.archive.errors import ArchiveUnavailable
from service.runtime.process_log import log
from service.store import STORE_ERRORS, describe

#: It does one step, safely beside other processes, and says whether it found anything to do.
Step = Callable[[], bool]

_IDLE_SECONDS = 1


def keep_doing(steps: dict[str, Step], stopping: threading.Event) -> None:
    """Each fails alone, and is tried again. An outage is logged once, and not every second."""
    troubles: dict[str, str] = {}
    while not stopping.is_set():
        if not any([_found_work(name, step, troubles) for name, step in steps.items()]):  # noqa: C419
            stopping.wait(_IDLE_SECONDS)


def _found_work(name: str, step: Step, troubles: dict[str, str]) -> bool:
    try:
        found_work = step()
    except ArchiveUnavailable as error:
        trouble = f"The database is unavailable: {error.cause}"
    except STORE_ERRORS as error:
        trouble = describe(error)
    except Exception:
        log.exception("%s failed, and will run again", name)
        return False
    else:
        troubles.pop(name, None)
        return found_work
    if troubles.get(name) != trouble:
        log.warning("%s will run again: %s", name, trouble)
    troubles[name] = trouble
    return False
