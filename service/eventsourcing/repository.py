"""The one way to change an aggregate: load it, decide, append, and try again on a conflict."""

import logging
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any

from service.eventsourcing import chain
from service.eventsourcing.aggregate import A, C, Decider
from service.eventsourcing.chain import E, Entry
from service.eventsourcing.errors import KeyReused, Refusal, Unavailable
from service.eventsourcing.event_store import Append, EventStore, IdempotencyKey
from service.eventsourcing.reader import Reader, moved_on
from service.eventsourcing.subscriber import Subscriber
from service.times import SECOND, Millis

#: Every conflict means that another change got in, so only a crowd at one log needs many tries.
_MAX_TRIES = 50
#: The process that appends tells the subscribers itself. Workers step in if it has not by then.
_OUTBOX_GRACE: Millis = 2 * SECOND


class Repository(Reader[A, C, E]):
    def __init__(
        self, decider: Decider[A, C, E], store: EventStore[Any, E], now: Callable[[], Millis]
    ) -> None:
        super().__init__(decider, store)
        self._now = now
        #: Told in this order, after each append that they want.
        self.subscribers: list[Subscriber[A]] = []

    def create(
        self, id: str, header: Any, commands: Iterable[C], key: IdempotencyKey | None = None
    ) -> A | None:
        """Start a log. `None`, with nothing written, if it has been started already."""
        return self._try(self._decider.start(id, header), commands, key)

    def change(
        self, id: str, choose: Callable[[A], Iterable[C]], key: IdempotencyKey | None = None
    ) -> A:
        """Carry out, as one append, the commands that `choose` picks for the aggregate.

        `choose` may refuse, and runs again after each conflict.
        """
        # The append checks the head, so a stale cache can only cost a try. A refusal never
        # reaches that check, so it is believed only once the log itself has been read.
        if cached := self._cache.get(id):
            try:
                if changed := self._try(cached, choose(cached), key):
                    return changed
            except Refusal:
                pass
        for _ in range(_MAX_TRIES):
            aggregate = self.load(id)
            if answer := self._first_answer(aggregate, key) or self._try(
                aggregate, choose(aggregate), key
            ):
                return answer
        raise Unavailable("Too many changes are being made here at once. Try again.")

    def touch(self, id: str, key: IdempotencyKey | None = None) -> A:
        """A change with no commands. It still uses up its key, and sets the due work again."""
        return self.change(id, lambda aggregate: (), key)

    def publish(self, id: str, version: int) -> None:
        """Do an outbox entry's work: bring every subscriber up to date with the log."""
        with suppress(self._decider.missing):
            aggregate = self.load(id)
            for subscriber in self.subscribers:
                subscriber.apply(aggregate)
        self.store.settle_outbox(id, version)

    def _try(self, before: A, commands: Iterable[C], key: IdempotencyKey | None) -> A | None:
        """`None` if the log has moved on, or the key has been used."""
        # Hosts' clocks differ slightly, and a log's times never go back.
        now = max(self._now(), before.at)
        after = self._decide(before, commands, now)
        entries = () if after is before else after.latest
        interested = self._interested_in(after, entries)
        append = Append(
            before.id,
            before.header,
            before.version,
            before.hash,
            entries,
            now,
            due_at=self._decider.due_at(after),
            outbox_at=now + _OUTBOX_GRACE if interested else None,
            key=key,
        )
        if not self._append(append, after):
            return None
        if interested:
            self._tell(interested, after)
        return after

    def _append(self, append: Append[Any, E], after: A) -> bool:
        if is_written := self.store.append(append):
            self._remember(after)
        return is_written

    def _decide(self, before: A, commands: Iterable[C], now: Millis) -> A:
        decider, state, events = self._decider, before.state, list[E]()
        for command in commands:
            for event in decider.decide(state, command, now):
                state = decider.evolve(state, event, now)
                events.append(event)
        if not events:
            return before
        key = decider.chain_key(before)
        entries = chain.extend(key, before.hash, before.version, events, now, decider.data_of)
        return moved_on(before, state, entries)

    def _interested_in(self, aggregate: A, entries: Sequence[Entry[E]]) -> list[Subscriber[A]]:
        interested = []
        for subscriber in self.subscribers:
            for entry in entries:
                if subscriber.wants(aggregate, entry.event):
                    interested.append(subscriber)
                    break
        return interested

    def _tell(self, subscribers: Sequence[Subscriber[A]], aggregate: A) -> None:
        """Done at once, so that callers read their own writes. The append stands if it fails."""
        try:
            for subscriber in subscribers:
                subscriber.apply(aggregate)
            self.store.settle_outbox(aggregate.id, aggregate.version)
        except Exception as error:
            log = logging.getLogger("rami")
            log.warning("Left to the outbox, after %s: %s", type(error).__name__, aggregate.id)

    def _first_answer(self, current: A, key: IdempotencyKey | None) -> A | None:
        if key is None or (use := self.store.key_use(current.id, key)) is None:
            return None
        if use.fingerprint != key.fingerprint:
            raise KeyReused
        return current if use.version == current.version else self.load_at(current.id, use.version)
