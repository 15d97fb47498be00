"""What each process reports of itself, for `readiness` and `exposition` to add up."""

import threading
from collections.abc import Callable, Mapping
from contextlib import suppress

from service import ids
from service.runtime.metrics import Metrics
from service.store import STORE_ERRORS, Store
from service.store.client.connection import describe_in_public
from service.store.operations.process_reports import Report, Role
from service.times import SECOND, Millis

_REPORT_SECONDS = 2
#: Anybody can send the header, so one stray request must not raise a warning that never ends.
_PROXY_REMEMBERED: Millis = 600 * SECOND


class Reporter:
    """Adds one process's counts to the totals in Redis. Its reports also show that it is alive."""

    def __init__(self, store: Store, metrics: Metrics, role: Role) -> None:
        self._store, self._metrics, self._role = store, metrics, role
        self.gauges: Callable[[], Mapping[str, int]] = dict
        #: A worker's trial of its queue, which raises what a job would meet.
        self.try_the_queue: Callable[[], None] = lambda: None
        self._stopped = threading.Event()
        self._process_id: str | None = None
        self._reporting = threading.Lock()
        self._ignores_a_proxy_until: Millis = 0

    @property
    def ignores_a_proxy(self) -> bool:
        return self._store.clock.estimate() < self._ignores_a_proxy_until

    def note_an_ignored_proxy(self) -> None:
        self._ignores_a_proxy_until = self._store.clock.estimate() + _PROXY_REMEMBERED

    def start(self) -> None:
        """Report from now on. Call it after any fork; further calls do nothing."""
        if self._process_id is None:
            self._process_id = ids.new_id()
            threading.Thread(target=self._keep_reporting, daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()
        self.report()
        if self._process_id:
            with suppress(*STORE_ERRORS):
                self._store.process_reports.withdraw(self._process_id)

    def report(self) -> None:
        """Once it returns, the totals hold all counts so far, unless Redis is away."""
        reports = self._store.process_reports
        with self._reporting, suppress(*STORE_ERRORS):
            self._metrics.add_up()
            # This write goes first: while Redis is away it fails, and the counts wait here.
            if self._process_id:
                reports.report(self._process_id, self._own_report())
            reports.add(self._metrics.take())

    def _own_report(self) -> Report:
        """A worker whose queue fails must still report, or it would be taken for dead."""
        gauges: Mapping[str, int] = {}
        queue_failure = None
        try:
            self.try_the_queue()
        except STORE_ERRORS as error:
            queue_failure = describe_in_public(error)
        else:
            gauges = self.gauges()
        now = self._store.clock.now()
        return Report(self._role, now, gauges, queue_failure, self.ignores_a_proxy)

    def _keep_reporting(self) -> None:
        while not self._stopped.is_set():
            self.report()
            self._stopped.wait(_REPORT_SECONDS)
