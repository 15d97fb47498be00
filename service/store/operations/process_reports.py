"""What the processes report about themselves, so that any one of them can tell the totals."""

from collections.abc import Mapping
from typing import Any, Literal

import msgspec
from redis import Redis

from service.store import keys
from service.store.client.script import Script
from service.times import SECOND, Millis

#: A process that has not reported for this long counts as dead.
PRESUMED_DEAD: Millis = 10 * SECOND

Role = Literal["api", "worker"]

#: A full Redis is when the metrics are needed most.
_SET_FIELDS = Script("set_fields", even_if_full=True)
_ADD_TO_TOTALS = Script("add_to_totals", even_if_full=True)


class Report(msgspec.Struct, frozen=True):
    role: Role
    at: Millis
    gauges: Mapping[str, int]
    #: Why a worker cannot use the queue, in words that anyone may read.
    queue_failure: str | None = None
    ignores_a_proxy: bool = False


class ProcessReports:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def report(self, process_id: str, report: Report) -> None:
        _SET_FIELDS(self._redis, [keys.PROCESSES], [process_id, msgspec.json.encode(report)])

    def add(self, increments: Mapping[str, float]) -> None:
        if pairs := [str(part) for pair in increments.items() for part in pair]:
            _ADD_TO_TOTALS(self._redis, [keys.METRIC_TOTALS], pairs)

    def withdraw(self, process_id: str) -> None:
        self._redis.hdel(keys.PROCESSES, process_id)

    def totals(self) -> dict[str, float]:
        stored: Any = self._redis.hgetall(keys.METRIC_TOTALS)
        return {series.decode(): float(total) for series, total in stored.items()}

    def live_processes(self, now: Millis) -> list[Report]:
        stored: Any = self._redis.hgetall(keys.PROCESSES)
        live = []
        for process_id, encoded in stored.items():
            report = msgspec.json.decode(encoded, type=Report)
            if now - report.at < PRESUMED_DEAD:
                live.append(report)
            else:
                self.withdraw(process_id)
        return live
