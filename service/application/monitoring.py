"""What operators are told: whether moves can be taken, and the metrics of all processes."""

import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from itertools import accumulate
from typing import Any

from prometheus_client import generate_latest
from prometheus_client.core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    HistogramMetricFamily,
    Metric,
)
from prometheus_client.registry import Collector

from service import ids
from service.eventsourcing.errors import Unavailable
from service.runtime.metrics import BUCKET_NAMES, COUNTERS, HISTOGRAMS, Metrics, Series
from service.store import STORE_ERRORS, Store
from service.store.health import health_of
from service.store.process_reports import Report, Role
from service.times import SECOND

_REPORT_SECONDS = 2


class Reporter:
    """Adds one process's counts to the totals in Redis. Its reports also show that it is alive."""

    def __init__(self, store: Store, metrics: Metrics, role: Role) -> None:
        self._store, self._metrics, self._role = store, metrics, role
        self.gauges: Callable[[], Mapping[str, int]] = dict
        self._stopped = threading.Event()
        self._process_id: str | None = None
        self._reporting = threading.Lock()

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
        """Once it returns, the totals hold all counts so far, unless Redis takes no writes."""
        reports = self._store.process_reports
        with self._reporting, suppress(*STORE_ERRORS):
            self._metrics.add_up()
            # This write goes first: while Redis is away or full it fails, and the counts wait here.
            if self._process_id:
                report = Report(self._role, self._store.clock.now(), self.gauges())
                reports.report(self._process_id, report)
            reports.add(self._metrics.take())

    def _keep_reporting(self) -> None:
        while not self._stopped.is_set():
            self.report()
            self._stopped.wait(_REPORT_SECONDS)


def readiness(store: Store) -> dict[str, Any]:
    """Raises if moves would fail."""
    health = health_of(store.redis)
    if health.full and health.eviction_policy == "noeviction":
        raise Unavailable("Redis is out of memory. Raise its maxmemory.")
    reports = store.process_reports.live_processes(store.clock.now())
    workers = sum(report.role == "worker" for report in reports)
    warnings = health.warnings
    if not workers:
        warnings.append("No worker is running: bots and clocks stand still.")
    count, some = store.logs.unreadable()
    if count:
        warnings.append(
            f"Logs that cannot be read: {count}, among them {', '.join(some)}."
            " `rami rebuild` names each one's bad event."
        )
    if store.upgrade.slices_left():
        warnings.append("Workers are still indexing what an older release stored.")
    return {
        "status": "ok",
        "store": {"durability": health.durability, "eviction_policy": health.eviction_policy},
        "workers": workers,
        "warnings": warnings,
    }


def exposition(store: Store) -> bytes:
    """The totals of all processes, in Prometheus's text format."""
    return generate_latest(_Totals(store))


class _Totals(Collector):
    def __init__(self, store: Store) -> None:
        self._store = store

    def collect(self) -> Iterator[Metric]:
        totals: defaultdict[str, dict[tuple[str, ...], float]] = defaultdict(dict)
        for stored, total in sorted(self._store.process_reports.totals().items()):
            name, *labels = stored.split("|")
            totals[name][tuple(labels)] = total
        for series in COUNTERS:
            counter = CounterMetricFamily(series.name, series.help, labels=series.labels)
            for values, total in totals[series.name].items():
                counter.add_metric(values, total)
            yield counter
        for series in HISTOGRAMS:
            yield _histogram(series, totals[series.name])
        yield from self._gauges()

    def _gauges(self) -> Iterator[Metric]:
        store, now = self._store, self._store.clock.now()
        reports = store.process_reports.live_processes(now)
        streams = sum(report.gauges.get("streams", 0) for report in reports)
        yield GaugeMetricFamily("rami_streams", "Open streams and long polls.", streams)
        yield GaugeMetricFamily("rami_live_games", "Games not yet ended.", store.due.count())
        overdue = store.due.count(due_by=now - SECOND)
        yield GaugeMetricFamily("rami_overdue_games", "Games that wait for a worker.", overdue)
        unreadable, _ = store.logs.unreadable()
        yield GaugeMetricFamily("rami_unreadable_logs", "Logs that cannot be read.", unreadable)
        processes = GaugeMetricFamily("rami_processes", "Live processes.", labels=["role"])
        roles = Counter(report.role for report in reports)
        for role in ("api", "worker"):
            processes.add_metric([role], roles[role])
        yield processes
        depth = GaugeMetricFamily("rami_queue_depth", "Jobs that wait.", labels=["queue"])
        workers = [report for report in reports if report.role == "worker"]
        if workers:
            for queue, jobs in max(workers, key=lambda report: report.at).gauges.items():
                depth.add_metric([queue], jobs)
        yield depth


def _histogram(series: Series, totals: Mapping[tuple[str, ...], float]) -> Metric:
    histogram = HistogramMetricFamily(series.name, series.help, labels=series.labels)
    for labels in dict.fromkeys(stored[:-1] for stored in totals):
        counts = accumulate(totals.get((*labels, bucket), 0) for bucket in BUCKET_NAMES)
        buckets = list(zip(BUCKET_NAMES, counts, strict=True))
        histogram.add_metric(labels, buckets, totals.get((*labels, "sum"), 0))
    return histogram
