"""The RQ jobs. They carry only ids, and a lease stands behind each, so the queue is disposable."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from service.application.services import Services
from service.eventsourcing.errors import UnreadableLog
from service.runtime.process_log import fields, log
from service.store import STORE_ERRORS, describe
from service.store.schedule import Work
from workers.turns import Turns
from workers.webhooks.courier import Courier
from workers.webhooks.reminding import send_due_reminders


class _Context(NamedTuple):
    rami: Services
    turns: Turns
    courier: Courier


_context: _Context


def set_up(rami: Services) -> None:
    """Once for each process, before any job. RQ can pass a job nothing but JSON."""
    global _context
    _context = _Context(rami, Turns(rami), Courier(rami))


def take_turn(game_id: str, version: int) -> None:
    with _left_to_its_lease(game_id=game_id):
        _context.turns.take(Work(game_id, version))


def keep_up(batch: Sequence[tuple[str, int]]) -> None:
    for game_id, version in batch:
        with _left_to_its_lease(game_id=game_id):
            _context.rami.tables.publish(game_id, version)


def deliver_webhooks(portal_id: str) -> None:
    with _left_to_its_lease(portal_id=portal_id):
        _context.courier.deliver_due(portal_id)


def send_reminders(portal_id: str) -> None:
    with _left_to_its_lease(portal_id=portal_id):
        send_due_reminders(_context.rami, portal_id)


@contextmanager
def _left_to_its_lease(**ids: str) -> Iterator[None]:
    """RQ would log and store the exception's message, which could name a hidden card."""
    try:
        yield
    except STORE_ERRORS as error:
        log.warning("A job will run again: %s", describe(error), extra=fields(**ids))
    except UnreadableLog as error:
        log.warning("A job waits until event %d is repaired", error.version, extra=fields(**ids))
    except Exception:
        log.exception("A job failed, and will run again", extra=fields(**ids))
