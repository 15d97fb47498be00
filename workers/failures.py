"""Work that fails is logged and left: it falls due again when its lease ends."""

from collections.abc import Iterator
from contextlib import contextmanager

from service.archive.errors import ArchiveUnavailable
from service.eventsourcing.errors import UnreadableLog
from service.runtime.process_log import fields, log
from service.store import STORE_ERRORS, describe


@contextmanager
def left_to_its_lease(**ids: str) -> Iterator[None]:
    """Nothing may reach RQ, which would log and store a message that could name a hidden card."""
    try:
        yield
    except STORE_ERRORS as error:
        log.warning("A job will run again: %s", describe(error), extra=fields(**ids))
    except ArchiveUnavailable as error:
        log.warning("A job waits for the archive: %s", error.cause, extra=fields(**ids))
    except UnreadableLog as error:
        log.warning("A job waits until event %d is repaired", error.version, extra=fields(**ids))
    except Exception:
        log.exception("A job failed, and will run again", extra=fields(**ids))
