"""The reading half of a repository: state is a fold over the log, and the last fold is cached."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any, Generic

from msgspec.structs import replace

from service.cache import Cache
from service.eventsourcing.aggregate import A, C, Decider
from service.eventsourcing.chain import E, Entry
from service.eventsourcing.errors import UnreadableLog
from service.eventsourcing.event_store import EventStore

_CACHE_SIZE = 3000
#: A longer catch-up is not kept in the cache as an aggregate's `latest`.
_MAX_LATEST = 30


class Reader(Generic[A, C, E]):
    def __init__(self, decider: Decider[A, C, E], store: EventStore[Any, E]) -> None:
        self._decider, self.store = decider, store
        self._cache: Cache[str, A] = Cache(_CACHE_SIZE)

    def load(self, id: str, head_hash: str | None = None) -> A:
        """The aggregate as its log now stands. Knowing the head's hash may spare the read."""
        if cached := self._cache.get(id):
            if cached.hash == head_hash:
                return cached
            if caught_up := self.catch_up(cached):
                return self._remember(caught_up)
        return self._remember(self.load_at(id, None))

    def find(self, id: str) -> A | None:
        """As `load`, for whoever can do without a log that is missing or unreadable."""
        with suppress(self._decider.missing, UnreadableLog):
            return self.load(id)
        return None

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
            yield from (page for _, page in self.store.pages(aggregate.id, after + 1, last))
        except UnreadableLog as error:
            self.store.report_unreadable(aggregate.id, error.version)
            raise

    def entries(self, aggregate: A, after: int = 0, limit: int | None = None) -> list[Entry[E]]:
        return [entry for page in self.pages(aggregate, after, limit) for entry in page]

    def catch_up(self, earlier: A, version: int | None = None) -> A | None:
        """Fold on from an earlier state, up to a version or to the log's end.

        `None` if the log no longer holds that state, as after a failover or a restore.
        """
        aggregate = None
        with suppress(UnreadableLog):  # Reading from the start will report it.
            for _, page in self.store.pages(earlier.id, earlier.version, version):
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
            for header, page in self.store.pages(id, 1, version):
                if aggregate is None and header is None:
                    raise UnreadableLog(1)
                aggregate = self._fold(aggregate or self._decider.start(id, header), page)
                on_page(page)
        except UnreadableLog as error:
            self.store.report_unreadable(id, error.version)
            error.readable = self.load_at(id, error.version - 1) if error.version > 1 else None
            raise
        if aggregate is None:
            raise self._decider.missing()
        return replace(aggregate, latest=(), hash_before_latest=None)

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
