"""The repository of games, with what it must know of those that have left Redis."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from service.application.errors import NoSuchGame
from service.archive.event_store import GameLogs
from service.eventsourcing.aggregate import Decider
from service.eventsourcing.chain import Entry
from service.eventsourcing.repository import Repository
from service.game import Command, Event
from service.game.table import Table
from service.times import Millis


class Tables(Repository[Table, Command, Event]):
    def __init__(
        self, decider: Decider[Table, Command, Event], logs: GameLogs, now: Callable[[], Millis]
    ) -> None:
        super().__init__(decider, logs, now)
        self.logs = logs

    def publish(self, id: str, version: int) -> None:
        """A game leaves Redis only once every subscriber has been told, so none is told again."""
        if self.logs.is_in_redis(id):
            super().publish(id, version)
            return
        if not version:
            with suppress(NoSuchGame):
                self.load_at(id, None)  # It raises until the log has been repaired.
        self.store.mark_published(id, version)

    def pages(
        self, aggregate: Table, after: int = 0, limit: int | None = None
    ) -> Iterator[list[Entry[Event]]]:
        """Raises if the game is deleted meanwhile, so that no part of it passes for the whole."""
        reached = after
        for page in super().pages(aggregate, after, limit):
            reached = page[-1].version
            yield page
        last = aggregate.version if limit is None else min(aggregate.version, after + limit)
        if reached < last and not self.store.exists(aggregate.id):
            raise NoSuchGame
