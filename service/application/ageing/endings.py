"""The subscribers that hear of a log's end, on behalf of the read side and of the archiver."""

from typing import Any

from service import game
from service.archive.event_store import Logs
from service.store import Store
from service.store.logs.feed import Fact
from service.store.logs.kinds import AnyLog, portal_of
from service.tournament import events as tournament

_ENDED = game.Ended, tournament.Ended


class FeedNotes:
    """All that the request which ends a log does for the projections, however many they are."""

    def __init__(self, store: Store, logs: Logs[Any, Any]) -> None:
        self._store, self._kind = store, logs.kind

    def wants(self, log: AnyLog, event: object) -> bool:
        return isinstance(event, _ENDED)

    def apply(self, log: AnyLog) -> None:
        if log.state.result:
            ended = Fact("ended", portal_of(log), log.id, log.hash, log_kind=self._kind)
            self._store.feed.note([ended], self._store.clock.now())


class Endings:
    """Lists the ended logs that wait in Redis to be archived or deleted."""

    def __init__(self, logs: Logs[Any, Any]) -> None:
        self._endings = logs.in_redis.endings

    def wants(self, log: AnyLog, event: object) -> bool:
        return isinstance(event, _ENDED)

    def apply(self, log: AnyLog) -> None:
        if log.state.result:
            self._endings.add(portal_of(log), log.id, log.at)
