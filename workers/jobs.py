"""The RQ jobs. They carry only ids, and a lease stands behind each, so the queue is disposable."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple

from service import upkeep
from service.errors import NoSuchGame
from service.runtime.metrics import Metrics
from service.runtime.process_log import fields, log
from service.runtime.settings import Settings
from service.store import STORE_ERRORS, Store, describe
from service.store.schedule import Work
from service.tables import Tables
from workers.turns import Turns
from workers.webhooks.courier import Courier


class _Context(NamedTuple):
    store: Store
    tables: Tables
    turns: Turns
    courier: Courier


_context: _Context


def set_up(settings: Settings, store: Store, metrics: Metrics) -> None:
    """Once for each process, before any job. RQ can pass a job nothing but JSON."""
    global _context
    tables = Tables(store, metrics)
    courier = Courier(store, tables, metrics, settings.webhook_timeout_seconds)
    _context = _Context(store, tables, Turns(store, tables, metrics), courier)


def take_turn(game_id: str, version: int) -> None:
    with _left_to_its_lease(game_id=game_id):
        _context.turns.take(Work(game_id, version))


def keep_up(batch: Sequence[tuple[str, int]]) -> None:
    store = _context.store
    for game_id, version in batch:
        with _left_to_its_lease(game_id=game_id):
            with suppress(NoSuchGame):
                table = _context.tables.load(game_id)
                upkeep.bring_up_to_date(store, table.header, table.game)
            store.outbox.settle([Work(game_id, version)])


def deliver_webhooks(portal_id: str) -> None:
    with _left_to_its_lease(portal_id=portal_id):
        _context.courier.deliver_due(portal_id)


@contextmanager
def _left_to_its_lease(**ids: str) -> Iterator[None]:
    """RQ would log and store the exception's message, which could name a hidden card."""
    try:
        yield
    except STORE_ERRORS as error:
        log.warning("A job will run again: %s", describe(error), extra=fields(**ids))
    except Exception:
        log.exception("A job failed, and will run again", extra=fields(**ids))
