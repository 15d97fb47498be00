"""What is counted. Each process counts in memory; `application.monitoring` shares the totals."""

from bisect import bisect_left
from collections import defaultdict, deque
from typing import NamedTuple

_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)
BUCKET_NAMES = (*map(str, _BUCKETS), "+Inf")


class Series(NamedTuple):
    name: str
    help: str
    labels: tuple[str, ...] = ()
    #: Of a single label. They are shown at 0 before they are first counted.
    known_values: tuple[str, ...] = ()


REQUESTS = Series("rami_requests", "Requests answered.", ("method", "route", "status"))
MOVES = Series("rami_moves", "Draws and discards, by who made them.", ("by",), ("human", "bot"))
BOT_FAILURES = Series("rami_bot_failures", "Bot turns replaced by the neutral move.")
WEBHOOK_DELIVERIES = Series("rami_webhook_deliveries", "Webhooks delivered.", ("portal",))
WEBHOOK_FAILURES = Series("rami_webhook_failures", "Webhook attempts that failed.", ("portal",))
LATENCY = Series("rami_request_seconds", "Time to answer a request.", ("method", "route"))
LATENESS = Series(
    "rami_due_lateness_seconds",
    "How long after it fell due work began.",
    ("kind",),
    ("bot", "timeout", "quick_play"),
)

COUNTERS = (REQUESTS, MOVES, BOT_FAILURES, WEBHOOK_DELIVERIES, WEBHOOK_FAILURES)
HISTOGRAMS = (LATENCY, LATENESS)


class Metrics:
    """One process's counts since they were last taken."""

    def __init__(self) -> None:
        self._pending: defaultdict[tuple[str, ...], float] = defaultdict(float)
        #: Noting a sample takes no lock and does no sums, so that it costs a request little.
        self._samples: deque[tuple[Series, tuple[str, ...], float | None]] = deque()

    def count(self, series: Series, *labels: str) -> None:
        self._samples.append((series, labels, None))

    def observe(self, series: Series, seconds: float, *labels: str) -> None:
        self._samples.append((series, labels, seconds))

    def add_up(self) -> None:
        """Fold the samples into sums, which do not grow while they wait to be taken."""
        for _ in range(len(self._samples)):
            series, labels, seconds = self._samples.popleft()
            if seconds is None:
                self._pending[series.name, *labels] += 1
            else:
                bucket = BUCKET_NAMES[bisect_left(_BUCKETS, seconds)]
                self._pending[series.name, *labels, bucket] += 1
                self._pending[series.name, *labels, "sum"] += seconds

    def take(self) -> dict[str, float]:
        pending, self._pending = self._pending, defaultdict(float)
        return {"|".join(series): amount for series, amount in pending.items()}
