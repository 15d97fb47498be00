"""The metrics of all processes, in Prometheus's text format."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import accumulate

from prometheus_client import generate_latest
from prometheus_client.core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    HistogramMetricFamily,
    Metric,
)
from prometheus_client.registry import Collector

from service.application.operations.archive_health import backlog
from service.application.operations.readiness import CAUSES, Findings, examine
from service.application.services import Services
from service.runtime.metrics import BUCKET_NAMES, COUNTERS, HISTOGRAMS, REQUESTS, Series
from service.store import STORE_ERRORS, Store
from service.times import SECOND

Labels = tuple[str, ...]

#: The statuses that an operator alerts on. Other statuses appear when they are first answered.
_WATCHED_STATUSES = ("429", "500", "503")


def exposition(rami: Services, routes: Iterable[Labels]) -> bytes:
    """`routes` has each method and route that requests are counted under."""
    rami.reporter.report()
    families = list(_verdicts(examine(rami)))
    # While Redis is away there are no totals, but the verdicts say why.
    with suppress(*STORE_ERRORS):
        families += [*_counts(rami.store, routes), *_gauges(rami.store)]
        waiting = "Ended games that are due to be archived."
        families.append(GaugeMetricFamily("rami_archive_backlog", waiting, backlog(rami)))
    return generate_latest(_Collected(families))


class _Collected(Collector):
    def __init__(self, families: list[Metric]) -> None:
        self._families = families

    def collect(self) -> list[Metric]:
        return self._families


def _verdicts(found: Findings) -> Iterator[Metric]:
    yield GaugeMetricFamily("rami_ready", "1 if moves can be taken.", not found.moves_fail)
    trouble = GaugeMetricFamily("rami_trouble", "1 for what /readyz names.", labels=["cause"])
    for cause in dict.fromkeys([*CAUSES, *found.trouble]):
        trouble.add_metric([cause], cause in found.trouble)
    yield trouble
    if found.health:
        used = found.health.memory_used
        yield GaugeMetricFamily("rami_store_memory_ratio", "The used share of maxmemory.", used)


def _counts(store: Store, routes: Iterable[Labels]) -> Iterator[Metric]:
    """Prometheus's `increase()` misses a series' first count unless it has seen it at 0."""
    totals: defaultdict[str, dict[Labels, float]] = defaultdict(dict)
    for stored, total in store.process_reports.totals().items():
        name, *labels = stored.split("|")
        totals[name][tuple(labels)] = total
    expected: dict[Labels, list[Labels]] = {
        (): [()],
        ("portal",): [(portal_id,) for portal_id in store.portals.ids()],
        REQUESTS.labels: [(*route, status) for route in routes for status in _WATCHED_STATUSES],
    }
    for series in COUNTERS:
        zeros = dict.fromkeys(expected.get(series.labels, _known_labels(series)), 0.0)
        counter = CounterMetricFamily(series.name, series.help, labels=series.labels)
        for values, total in sorted((zeros | totals[series.name]).items()):
            counter.add_metric(values, total)
        yield counter
    for series in HISTOGRAMS:
        yield _histogram(series, totals[series.name])


def _known_labels(series: Series) -> list[Labels]:
    return [(value,) for value in series.known_values]


def _histogram(series: Series, totals: Mapping[Labels, float]) -> Metric:
    histogram = HistogramMetricFamily(series.name, series.help, labels=series.labels)
    for labels in sorted({*_known_labels(series), *(stored[:-1] for stored in totals)}):
        counts = accumulate(totals.get((*labels, bucket), 0) for bucket in BUCKET_NAMES)
        buckets = list(zip(BUCKET_NAMES, counts, strict=True))
        histogram.add_metric(labels, buckets, totals.get((*labels, "sum"), 0))
    return histogram


def _gauges(store: Store) -> Iterator[Metric]:
    now = store.clock.now()
    reports = store.process_reports.live_processes(now)
    streams = sum(report.gauges.get("streams", 0) for report in reports)
    yield GaugeMetricFamily("rami_streams", "Open streams and long polls.", streams)
    yield GaugeMetricFamily("rami_live_games", "Games not yet ended.", store.due.count())
    # A lease moves work into the future, so work that is leased over and over never looks due.
    overdue = max(store.due.count(due_by=now - SECOND), store.due.count_retried())
    overdue += sum(report.gauges.get("overdue", 0) for report in reports)  # Claimed, and waiting.
    yield GaugeMetricFamily("rami_overdue_games", "Games that wait for a worker.", overdue)
    unreadable = len(store.logs.unreadable())
    yield GaugeMetricFamily("rami_unreadable_logs", "Logs that cannot be read.", unreadable)
    processes = GaugeMetricFamily("rami_processes", "Live processes.", labels=["role"])
    roles = Counter(report.role for report in reports)
    for role in ("api", "worker"):
        processes.add_metric([role], roles[role])
    yield processes
    depth = GaugeMetricFamily("rami_queue_depth", "Jobs that wait.", labels=["queue"])
    if workers := [report for report in reports if report.role == "worker"]:
        for queue, jobs in max(workers, key=lambda report: report.at).gauges.items():
            if queue != "overdue":
                depth.add_metric([queue], jobs)
    yield depth
