"""RQ, set up our way: JSON and never pickle, no results kept, and no fork for each job."""

import logging
import time
from collections.abc import Callable, Sequence
from typing import Any

from redis import Redis
from rq import Queue, SimpleWorker
from rq.serializers import JSONSerializer

from service.store import STORE_ERRORS, describe

TURNS = "rami-turns"

_FORGET_SECONDS = 120


def queue_named(name: str, redis: Redis) -> Queue:
    return Queue(name, connection=redis, serializer=JSONSerializer)


def enqueue(queue: Queue, job: Callable[..., None], *args: Any) -> str:
    """Returns the job's id. It has no timeout: each turn or post within it has its own."""
    call = Queue.prepare_data(
        job, args, timeout=-1, ttl=_FORGET_SECONDS, result_ttl=0, failure_ttl=_FORGET_SECONDS
    )
    return queue.enqueue_many([call])[0].id


class Worker(SimpleWorker):
    """Its process handles signals, and starts it again whenever Redis has made it quit."""

    max_connection_wait_time = 1.0
    #: RQ raises its client's timeout to this. Its own 11 s would outlast a failover.
    connection_timeout = 3
    _next_beat = 0.0

    def __init__(self, names: Sequence[str], redis: Redis) -> None:
        # RQ blocks for 15 s less than this.
        super().__init__(names, connection=redis, serializer=JSONSerializer, worker_ttl=16)
        self.log.addFilter(_reword_an_outage)

    def heartbeat(self, timeout: int | None = None, pipeline: Any = None) -> None:
        """RQ beats three times for each job, at three round trips a beat. Once a second will do."""
        if timeout or pipeline is not None or time.monotonic() >= self._next_beat:
            super().heartbeat(timeout, pipeline)
            self._next_beat = time.monotonic() + 1

    def _install_signal_handlers(self) -> None:
        pass

    def subscribe(self) -> None:
        """RQ's remote commands would cost a thread and a connection, and we send none."""


def _reword_an_outage(record: logging.LogRecord) -> bool:
    """RQ calls it an unhandled exception and says that it is quitting, but the process goes on."""
    if record.exc_info and isinstance(error := record.exc_info[1], STORE_ERRORS):
        record.msg, record.args, record.exc_info = "Cannot take jobs: %s", (describe(error),), None
        record.levelno, record.levelname = logging.WARNING, "WARNING"
    return True
