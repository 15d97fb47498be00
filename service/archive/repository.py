"""A repository whose ended logs leave Redis, for the archive or for good."""

from collections.abc import Callable, Iterator
from typing import Any

from service.archive.event_store import Logs
from service.eventsourcing.aggregate import A, C, Decider
from service.eventsourcing.chain import E, Entry
from service.eventsourcing.repository import Repository
from service.times import Millis


class ArchivingRepository(Repository[A, C, E]):
    def __init__(
        self, decider: Decider[A, C, E], logs: Logs[Any, E], now: Callable[[], Millis]
    ) -> None:
        super().__init__(decider, logs, now)
        self.logs = logs

    def publish(self, id: str, version: int) -> None:
        """A log leaves Redis only once every subscriber has been told, so none is told again."""
        if self.logs.in_redis.exists(id):
            super().publish(id, version)
        else:
            self.store.settle_outbox(id, version)

    def pages(
        self, aggregate: A, after: int = 0, limit: int | None = None
    ) -> Iterator[list[Entry[E]]]:
        """Raises if the log is deleted meanwhile, so that no part of it passes for the whole."""
        reached = after
        for page in super().pages(aggregate, after, limit):
            reached = page[-1].version
            yield page
        last = aggregate.version if limit is None else min(aggregate.version, after + limit)
        if reached < last and not self.store.exists(aggregate.id):
            raise self._decider.missing()


AnyRepository = ArchivingRepository[Any, Any, Any]
