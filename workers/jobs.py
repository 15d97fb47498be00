"""The RQ jobs. They carry only ids, and a lease stands behind each, so the queue is disposable."""

from collections.abc import Sequence
from typing import NamedTuple

from rq.timeouts import JobTimeoutException, UnixSignalDeathPenalty

from service.application.services import Services
from service.store.logs.schedule import FIRST_LEASE, Work
from service.times import SECOND
from workers.failures import left_to_its_lease
from workers.long_logs import LongLogs
from workers.turns import Turns
from workers.webhooks.courier import Courier
from workers.webhooks.reminding import send_due_reminders

#: A bot that thinks for this long is interrupted. Each turn of a batch has its own.
THINKING_SECONDS = FIRST_LEASE // SECOND - 1


class _Context(NamedTuple):
    rami: Services
    long_logs: LongLogs
    turns: Turns
    courier: Courier


_context: _Context


def set_up(rami: Services, long_logs: LongLogs) -> None:
    """Once for each process, before any job. RQ can pass a job nothing but JSON."""
    global _context
    time_budget = UnixSignalDeathPenalty(THINKING_SECONDS, JobTimeoutException)  # type: ignore[no-untyped-call]
    _context = _Context(rami, long_logs, Turns(rami, time_budget), Courier(rami))


def take_turns(batch: Sequence[tuple[str, int]]) -> None:
    for work in map(Work._make, batch):
        with left_to_its_lease(game_id=work.log_id):
            # The batch may come from the dispatcher of a process that has read more than this one.
            if not _context.long_logs.sets_aside(work):
                _context.turns.take(work)


def deliver_webhooks(portal_id: str) -> None:
    with left_to_its_lease(portal_id=portal_id):
        _context.courier.deliver_due(portal_id)


def send_reminders(portal_id: str) -> None:
    with left_to_its_lease(portal_id=portal_id):
        send_due_reminders(_context.rami, portal_id)
