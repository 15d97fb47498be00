"""Whether moves can be taken, and what an operator should put right.

`/readyz` and `/metrics` tell the same findings: one in words, and the other by their cause.
"""

from dataclasses import dataclass, field
from typing import Any

from service.application.operations.archive_health import archive_trouble
from service.application.services import Services
from service.eventsourcing.errors import Unavailable
from service.runtime import disk
from service.runtime.settings import STORE_URL_FILE, Settings
from service.store import STORE_ERRORS, Store
from service.store.client.connection import describe_in_public
from service.store.operations.health import Health, health_of, try_a_write
from service.store.operations.process_reports import Report
from service.store.operations.replication import replica_trouble

#: Every cause, so that the metrics show each at 0 before it first occurs.
CAUSES = (
    *("store", "memory", "disk", "eviction", "durability", "channels", "info", "time"),
    *(
        "workers",
        "queue",
        "jobs",
        "unreadable_logs",
        "upgrade",
        "archive",
        "archive_backlog",
        "projections",
    ),
    *("proxy", "replicas"),
)


@dataclass
class Findings:
    #: A line for each cause. Anyone may read it, so it holds no address.
    trouble: dict[str, str] = field(default_factory=dict)
    health: Health | None = None
    workers: int = 0

    @property
    def moves_fail(self) -> bool:
        return "store" in self.trouble


def readiness(rami: Services) -> dict[str, Any]:
    """Raises if moves would fail."""
    found = examine(rami)
    if found.moves_fail or (health := found.health) is None:
        causes = ("store", "memory", "disk")
        raise Unavailable(" ".join(filter(None, map(found.trouble.get, causes))))
    return {
        "status": "ok",
        "store": {"durability": health.durability, "eviction_policy": health.eviction_policy},
        "workers": found.workers,
        "warnings": list(found.trouble.values()),
    }


def examine(rami: Services) -> Findings:
    store, found = rami.store, Findings(_disk_trouble(rami.settings))
    try:
        found.health = health_of(store.redis)
        found.trouble |= found.health.warnings
        reports = store.process_reports.live_processes(store.clock.now())
        workers = [report for report in reports if report.role == "worker"]
        found.workers = len(workers)
        found.trouble |= _work_trouble(store, workers) | _data_trouble(store)
        found.trouble |= archive_trouble(rami) | _proxy_trouble(rami, reports)
        # Last, so that a Redis that only refuses writes has told all the rest.
        found.trouble |= try_a_write(store.redis, found.health) | replica_trouble(store.redis)
    except STORE_ERRORS as error:
        found.trouble["store"] = f"{describe_in_public(error)}."
    return found


def _disk_trouble(settings: Settings) -> dict[str, str]:
    """Only `rami serve`'s own Redis is known to be on this host."""
    folder = settings.data_dir
    line = disk.full(folder) or disk.low(folder)
    return {"disk": line} if line and (folder / STORE_URL_FILE).exists() else {}


def _work_trouble(store: Store, workers: list[Report]) -> dict[str, str]:
    trouble = {}
    if not workers:
        trouble["workers"] = "No worker is running: bots and clocks stand still."
    if failure := next(filter(None, (worker.queue_failure for worker in workers)), None):
        trouble["queue"] = f"A worker cannot use the queue (RAMI_QUEUE_URL): {failure}."
    if retried := store.due.count_retried():
        trouble["jobs"] = (
            f"Bot turns and timeouts whose job was lost or failed: {retried}. See the workers' log."
        )
    return trouble


def _proxy_trouble(rami: Services, reports: list[Report]) -> dict[str, str]:
    if not (rami.reporter.ignores_a_proxy or any(report.ignores_a_proxy for report in reports)):
        return {}
    return {
        "proxy": "X-Forwarded-For is being ignored, so all who come through that proxy share one"
        " address's limits. If the proxy is yours, add its address to RAMI_TRUSTED_PROXIES."
    }


def _data_trouble(store: Store) -> dict[str, str]:
    trouble = {}
    if ids := store.logs.unreadable():
        trouble["unreadable_logs"] = (
            f"Logs that cannot be read: {len(ids)}, among them {', '.join(ids[:5])}."
            " `rami rebuild` names each one's bad event."
        )
    if store.upgrade.steps_left():
        trouble["upgrade"] = "Workers are still indexing what an older release stored."
    return trouble
