"""Reading one portal's ledger."""

from bisect import bisect_left
from typing import NamedTuple

from service.application.ledger.projection import ENTRIES, LEDGER, entries, last_entry
from service.application.services import Services
from service.audit.ledger import LedgerEntry, empty_hash
from service.times import Millis


class Head(NamedTuple):
    size: int
    #: No later entry or checkpoint is dated before this.
    time: Millis
    epoch: int


class Ledger:
    def __init__(self, rami: Services, portal_id: str) -> None:
        self.portal_id, self._rami = portal_id, rami
        self._own = ENTRIES.where(entries.c.portal_id == portal_id)

    def head(self) -> Head:
        """The time is taken first, so a later checkpoint never shows a shorter ledger."""
        store = self._rami.store
        time = store.feed.note((), store.clock.now())
        with self._rami.read_side.reading(LEDGER) as connection:
            last = last_entry(connection, self.portal_id)
        return Head(last.sequence, max(time, last.recorded_at), store.epochs.of(self.portal_id))

    def entries(self, after: int, limit: int = 200) -> list[LedgerEntry]:
        query = self._own.where(entries.c.sequence > after).order_by(entries.c.sequence)
        with self._rami.read_side.reading(LEDGER) as connection:
            return [LedgerEntry(*row) for row in connection.execute(query.limit(limit)).all()]

    def hash_at(self, size: int) -> str:
        return self.entries(size - 1, 1)[0].hash if size else empty_hash(self.portal_id)

    def count_before(self, moment: Millis, size: int) -> int:
        """How many of the first `size` entries were recorded before this moment."""
        return bisect_left(range(size), moment, key=lambda n: self.entries(n, 1)[0].recorded_at)

    def deletion_of(self, game_id: str) -> int | None:
        """The sequence of the entry that records it."""
        query = ENTRIES.where(entries.c.game_id == game_id, entries.c.cause.is_not(None))
        with self._rami.read_side.reading(LEDGER) as connection:
            return connection.scalar(query)
