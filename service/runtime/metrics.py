"""Prometheus metrics. Each process counts in memory and adds its counts to totals in Redis."""

import threading
from bisect import bisect_left
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from itertools import accumulate
from typing import NamedTuple

from prometheus_client import generate_latest
from prometheus_client.core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    HistogramMetricFamily,
    Metric,
)
from prometheus_client.registry import Collector

from service import ids
from service.store import STORE_ERRORS, Store
from service.store.process_reports import Report, Role
from service.times import SECOND

_REPORT_SECONDS = 2
_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)
_BUCKET_NAMES = (*map(str, _BUCKETS), "+Inf")


class Series(NamedTuple):
    name: str
    help: str
    labels: tuple[str, ...] = ()


REQUESTS = Series("rami_requests", "Requests answered.", ("method", "route", "status"))
MOVES = Series("rami_moves", "Draws and discards, by who made them.", ("by",))
BOT_FAILURES = Series("rami_bot_failures", "Bot turns replaced by the neutral move.")
WEBHOOK_DELIVERIES = Series("rami_webhook_deliveries", "Webhooks delivered.", ("portal",))
WEBHOOK_FAILURES = Series("rami_webhook_failures", "Webhook attempts that failed.", ("portal",))
LATENCY = Series("rami_request_seconds", "Time to answer a request.", ("method", "route"))
LATENESS = Series("rami_due_lateness_seconds", "How long after it fell due work began.", ("kind",))

_COUNTERS = (REQUESTS, MOVES, BOT_FAILURES, WEBHOOK_DELIVERIES, WEBHOOK_FAILURES)
_HISTOGRAMS = (LATENCY, LATENESS)


class Metrics:
    """One process's counts. Its reports also show that it is alive."""

    def __init__(self, store: Store, role: Role, gauges: Callable[[], Mapping[str, int]]) -> None:
        self._store, self._role, self._gauges = store, role, gauges
        self._pending: defaultdict[tuple[str, ...], float] = defaultdict(float)
        #: Noting a sample takes no lock and no sums. They wait for the next report.
        self._samples: deque[tuple[Series, tuple[str, ...], float | None]] = deque()
        self._stopped = threading.Event()
        self._process_id: str | None = None
        self._reporting = threading.Lock()

    def count(self, series: Series, *labels: str) -> None:
        self._samples.append((series, labels, None))

    def observe(self, series: Series, seconds: float, *labels: str) -> None:
        self._samples.append((series, labels, seconds))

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
        statistics = self._store.process_reports
        with self._reporting, suppress(*STORE_ERRORS):
            self._add_up()
            # This write goes first: while Redis is away or full it fails, and the counts wait here.
            if self._process_id:
                report = Report(self._role, self._store.clock.now(), self._gauges())
                statistics.report(self._process_id, report)
            pending, self._pending = self._pending, defaultdict(float)
            statistics.add({"|".join(series): amount for series, amount in pending.items()})

    def _add_up(self) -> None:
        for _ in range(len(self._samples)):
            series, labels, seconds = self._samples.popleft()
            if seconds is None:
                self._pending[series.name, *labels] += 1
            else:
                bucket = _BUCKET_NAMES[bisect_left(_BUCKETS, seconds)]
                self._pending[series.name, *labels, bucket] += 1
                self._pending[series.name, *labels, "sum"] += seconds

    def _keep_reporting(self) -> None:
        while not self._stopped.is_set():
            self.report()
            self._stopped.wait(_REPORT_SECONDS)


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
        for series in _COUNTERS:
            counter = CounterMetricFamily(series.name, series.help, labels=series.labels)
            for values, total in totals[series.name].items():
                counter.add_metric(values, total)
            yield counter
        for series in _HISTOGRAMS:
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
        counts = accumulate(totals.get((*labels, bucket), 0) for bucket in _BUCKET_NAMES)
        buckets = list(zip(_BUCKET_NAMES, counts, strict=True))
        histogram.add_metric(labels, buckets, totals.get((*labels, "sum"), 0))
    return histogram
