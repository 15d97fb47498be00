"""`rami-worker`: one process for bots, clocks, the outbox and webhooks."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from functools import partial

import click

from service.application.wiring import wire
from service.projections.background import keep_doing
from service.runtime import collector, process_log
from service.runtime.process_log import log
from service.runtime.settings import Settings, StartupError
from service.store import STORE_ERRORS, Store, describe
from service.store.client.connection import connect_to_queue, try_the_queue
from workers import jobs, queues
from workers.chores import all_chores
from workers.dispatcher import Dispatcher
from workers.long_logs import LongLogs
from workers.runner import games_runner, tournaments_runner
from workers.webhooks.lanes import Lanes

_STOP_SECONDS = 0.3
#: While a bot thinks, other threads wait this long for the interpreter after each call to Redis.
#: Python's own 5 ms would make the dispatcher too slow to put other work first.
_SWITCH_SECONDS = 0.0005


@click.command()
def main() -> None:
    """Play bots, enforce turn clocks and send webhooks, against RAMI_REDIS_URL.

    Run as many as you like. They keep nothing, so stopping one at any moment is safe.
    """
    process_log.configure("INFO")
    collector.collect_seldom()
    collector.keep_what_is_loaded()
    try:
        settings = Settings.from_env()
        log.setLevel(settings.log_level)
        _work(settings, Store.open(settings.store_url(), may_forget=settings.temporary))
    except StartupError as error:
        raise click.ClickException(str(error)) from None


def _work(settings: Settings, store: Store) -> None:
    queue_url = settings.queue_url or settings.store_url()
    # RQ lengthens the timeouts of any client that its workers use, so they get their own.
    queue_redis, workers_redis = connect_to_queue(queue_url), connect_to_queue(queue_url)
    rami, stopping = wire(settings, store, "worker"), threading.Event()
    long_logs, lanes = LongLogs(rami), Lanes(store, workers_redis)
    dispatcher = Dispatcher(rami, queue_redis, long_logs)

    def gauges() -> dict[str, int]:
        outbox = store.outbox.count(due_by=store.clock.now())
        return {**dispatcher.gauges(), "upkeep": outbox, "webhooks": sum(lanes.backlog().values())}

    rami.reporter.gauges = gauges
    rami.reporter.try_the_queue = partial(try_the_queue, queue_redis)
    jobs.set_up(rami, long_logs)
    sys.setswitchinterval(_SWITCH_SECONDS)

    def stop(_: threading.Event) -> None:
        stopping.wait()
        time.sleep(_STOP_SECONDS)  # For the jobs in hand. Leases cover the rest.
        rami.reporter.stop()
        rami.read_side.close()  # It leaves all of an SQLite archive in its main file.
        os._exit(0)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stopping.set())
    for loop in (
        dispatcher.run,
        long_logs.run,
        lanes.run,
        games_runner(rami).run,
        partial(keep_doing, all_chores(rami)),
        partial(keep_doing, rami.read_side.steps() if rami.tables.logs.has_archive else {}),
        tournaments_runner(rami).run,
        stop,
    ):
        threading.Thread(target=_or_die, args=(loop, stopping), daemon=True).start()
    rami.reporter.start()
    while True:
        try:
            queues.Worker([queues.TURNS], workers_redis).work(logging_level="WARNING")
        except STORE_ERRORS as error:
            log.warning("Cannot take jobs: %s", describe(error))
        time.sleep(0.5)


def _or_die(loop: Callable[[threading.Event], None], stopping: threading.Event) -> None:
    """A worker that has lost a thread would look alive and do nothing. Better to be restarted."""
    try:
        loop(stopping)
    except Exception:
        log.exception("A worker thread failed")
        os._exit(1)


if __name__ == "__main__":
    main()
