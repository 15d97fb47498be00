"""What the processes report about themselves, so that any one of them can tell the totals."""

from collections.abc import Mapping
from typing import Any, Literal

import msgspec
from redis import Redis

from service.game import Millis
from service.store import keys
from service.store.client.connection import pipeline
from service.times import SECOND

#: A process that has not reported for this long counts as dead.
PRESUMED_DEAD: Millis = 10 * SECOND

Role = Literal["api", "worker"]


class Report(msgspec.Struct, frozen=True):
    role: Role
    at: Millis
    gauges: Mapping[str, int]


class ProcessReports:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def report(self, process_id: str, report: Report) -> None:
        self._redis.hset(keys.PROCESSES, process_id, msgspec.json.encode(report))

    def add(self, increments: Mapping[str, float]) -> None:
        pipe = pipeline(self._redis)
        for series, amount in increments.items():
            pipe.hincrbyfloat(keys.METRIC_TOTALS, series, amount)
        pipe.execute()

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
