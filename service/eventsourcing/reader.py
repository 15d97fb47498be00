"""The reading half of a repository: state is a fold over the log, and the last fold is cached."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext, suppress
from typing import Any, Generic

from msgspec.structs import replace

from service.cache import Cache
from service.eventsourcing.aggregate import A, C, Decider
from service.eventsourcing.chain import E, Entry
from service.eventsourcing.errors import UnreadableLog
from service.eventsourcing.event_store import EventStore

#: Logs are read this many entries at a time, so that a long one holds up nobody else.
PAGE = 200

#: A store may answer so fast that a long read never waits. Under gevent, any pause lets others in.
_PAUSE_SECONDS = 1e-6
_CACHE_SIZE = 6000
#: A longer catch-up is not kept in the cache as an aggregate's `latest`.
_MAX_LATEST = 30


class Reader(Generic[A, C, E]):
    def __init__(self, decider: Decider[A, C, E], store: EventStore[Any, E]) -> None:
        self._decider, self.store = decider, store
        self._cache: Cache[str, A] = Cache(_CACHE_SIZE)
        #: By hash. The notice of an append often arrives before the append's own reply is read.
        self._being_appended: dict[str, A] = {}
        #: However many long logs are being read, only one of their pages is fetched at a time.
        self._long_read = threading.Lock()

    def load(self, id: str, head_hash: str | None = None) -> A:
        """The aggregate as its log now stands. Knowing the head's hash may spare the read."""
        if head_hash and (appended := self._being_appended.get(head_hash)):
            return appended
        if cached := self._cache.get(id):
            if cached.hash == head_hash:
                return cached
            if caught_up := self.catch_up(cached):
                return self._remember(caught_up)
        return self._remember(self.load_at(id, None))

    def cached(self, id: str) -> A | None:
        """The aggregate as this process last saw it. It reads nothing, so it may be stale."""
        return self._cache.get(id)

    def load_at(self, id: str, version: int | None) -> A:
        """Fold the log from its start, up to a version or to its end."""
        return self._fold_from_start(id, version, lambda page: None)

    def load_whole(self, id: str) -> tuple[A, list[Entry[E]]]:
        """An aggregate and its log in one reading, which leaves the cache as it is."""
        entries: list[Entry[E]] = []
        return self._fold_from_start(id, None, entries.extend), entries

    def pages(
        self, aggregate: A, after: int = 0, limit: int | None = None
    ) -> Iterator[list[Entry[E]]]:
        """The entries after a version, up to the aggregate's own, each page read when needed."""
        last = aggregate.version if limit is None else min(aggregate.version, after + limit)
        try:
            yield from (page for _, page in self._pages(aggregate.id, after + 1, last))
        except UnreadableLog as error:
            self.store.mark_unreadable(aggregate.id, error.version)
            raise

    def entries(self, aggregate: A, after: int = 0, limit: int | None = None) -> list[Entry[E]]:
        return [entry for page in self.pages(aggregate, after, limit) for entry in page]

    def catch_up(self, earlier: A, version: int | None = None) -> A | None:
        """Fold on from an earlier state, up to a version or to the log's end.

        `None` if the log no longer holds that state, as after a failover or a restore.
        """
        aggregate = None
        with suppress(UnreadableLog):  # Reading from the start will report it.
            for _, page in self._pages(earlier.id, earlier.version, version):
                if aggregate is None and page.pop(0).hash != earlier.hash:
                    return None
                aggregate = self._fold(aggregate or earlier, page)
            return aggregate
        return None

    def _fold_from_start(
        self, id: str, version: int | None, on_page: Callable[[list[Entry[E]]], None]
    ) -> A:
        aggregate: A | None = None
        try:
            for header, page in self._pages(id, 1, version):
                if aggregate is None and header is None:
                    raise UnreadableLog(1)
                aggregate = self._fold(aggregate or self._decider.start(id, header), page)
                on_page(page)
        except UnreadableLog as error:
            self.store.mark_unreadable(id, error.version)
            error.readable = self.load_at(id, error.version - 1) if error.version > 1 else None
            raise
        if aggregate is None:
            raise self._decider.missing()
        return replace(aggregate, latest=(), hash_before_latest=None)

    def _pages(self, id: str, first: int, last: int | None) -> Iterator[tuple[Any, list[Entry[E]]]]:
        is_long = last is not None and last - first >= PAGE
        while last is None or first <= last:
            end = first + PAGE - 1 if last is None else min(first + PAGE - 1, last)
            with self._long_read if is_long else nullcontext():
                if is_long:
                    time.sleep(_PAUSE_SECONDS)
                header, page = self.store.read(id, first, end)
            is_last = len(page) <= end - first
            if page:
                if page[-1].version != first + len(page) - 1:
                    raise UnreadableLog(_first_gap(page, first))
                yield header, page
            if is_last:
                return
            first, is_long = end + 1, True

    def _fold(self, aggregate: A, entries: Sequence[Entry[E]]) -> A:
        state, evolve = aggregate.state, self._decider.evolve
        for entry in entries:
            try:
                state = evolve(state, entry.event, entry.at)
            except (LookupError, ValueError, TypeError):
                raise UnreadableLog(entry.version) from None
        if len(entries) > _MAX_LATEST:
            return replace(moved_on(aggregate, state, entries), latest=(), hash_before_latest=None)
        return moved_on(aggregate, state, entries) if entries else aggregate

    def _remember(self, aggregate: A) -> A:
        self._cache.put(aggregate.id, aggregate, aggregate.weight)
        return aggregate


def moved_on(before: A, state: Any, entries: Sequence[Entry[Any]]) -> A:
    last = entries[-1]
    return type(before)(
        before.id, before.header, state, last.hash, last.version, last.at, entries, before.hash
    )


def _first_gap(page: Sequence[Entry[Any]], first: int) -> int:
    return next(version for version, entry in enumerate(page, first) if entry.version != version)
