"""The repository of games, and its tuning."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain

from service.application.errors import NoSuchGame
from service.archive.event_store import GameLogs
from service.archive.repository import ArchivingRepository
from service.cache import Cache
from service.eventsourcing.aggregate import Decider
from service.eventsourcing.chain import Entry
from service.eventsourcing.errors import UnreadableLog
from service.eventsourcing.event_store import Append
from service.game import Command, Discarded, Drew, Event
from service.game.table import Header, Table
from service.projections.projection import EndedGame
from service.runtime.metrics import MOVES, Metrics
from service.store.logs.feed import Noted
from service.times import Millis

#: Enough for a batch of ordinary games.
_ENDED_EVENTS = 10_000


class Tables(ArchivingRepository[Table, Command, Event]):
    logs: GameLogs

    def __init__(
        self,
        decider: Decider[Table, Command, Event],
        logs: GameLogs,
        now: Callable[[], Millis],
        metrics: Metrics,
    ) -> None:
        super().__init__(decider, logs, now)
        self._metrics = metrics
        #: By hash. The notice of an append often arrives before the append's own reply is read,
        #: and the streams that it wakes would each read the log for what this process knows.
        self._being_appended: dict[str | None, Table] = {}
        self._ended: Cache[str, tuple[Table, list[Entry[Event]]]] = Cache(_ENDED_EVENTS)

    def load(self, id: str, head_hash: str | None = None) -> Table:
        return self._being_appended.get(head_hash) or super().load(id, head_hash)

    def ended_game(self, noted: Noted) -> EndedGame | None:
        """For the projections, which each ask in turn. Old games stay out of the main cache."""
        if (found := self._ended.get(hash := noted.fact.hash)) is None:
            try:
                found = self._with_its_first_page(noted.fact.subject)
            except (NoSuchGame, UnreadableLog):
                return None
            self._ended.put(found[0].hash, found, weight=len(found[1]))
        table, first_page = found
        # A failover can take back a game's end after it has reached the feed.
        if table.hash != hash:
            return None
        return EndedGame(noted, table, chain(first_page, self._entries_after(first_page, table)))

    def _with_its_first_page(self, id: str) -> tuple[Table, list[Entry[Event]]]:
        """That is all of an ordinary game. The rest of a long one would fill the memory."""
        kept: list[Entry[Event]] = []
        table = self._fold_from_start(id, None, lambda page: None if kept else kept.extend(page))
        return table, kept

    def _entries_after(self, page: list[Entry[Event]], table: Table) -> Iterator[Entry[Event]]:
        # If the log is deleted or damaged meanwhile, a later fact replaces the game's rows.
        with suppress(NoSuchGame, UnreadableLog):
            yield from chain.from_iterable(self.pages(table, after=len(page)))

    def _append(self, append: Append[Header, Event], after: Table) -> bool:
        if not append.entries:
            return self.store.append(append)
        self._being_appended[after.hash] = after
        try:
            is_written = super()._append(append, after)
        finally:
            self._being_appended.pop(after.hash, None)
        for entry in append.entries if is_written else ():
            if isinstance(event := entry.event, (Drew, Discarded)):
                self._metrics.count(MOVES, after.game.seats[event.seat].kind)
        return is_written
