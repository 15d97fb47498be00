"""Reading a log a page at a time, so that a very long one holds up no other request."""

import threading
from collections.abc import Callable, Iterator
from contextlib import nullcontext

from service.eventsourcing.aggregate import H
from service.eventsourcing.chain import E
from service.eventsourcing.errors import UnreadableLog
from service.eventsourcing.event_store import Page
from service.runtime.pauses import pause

PAGE = 200

#: However many long logs are being read, only one of their pages is fetched at a time.
_long_read = threading.Lock()


def in_pages(
    read: Callable[[str, int, int], Page[H, E]], id: str, first: int, last: int | None
) -> Iterator[Page[H, E]]:
    is_long = last is not None and last - first >= PAGE
    while last is None or first <= last:
        end = first + PAGE - 1 if last is None else min(first + PAGE - 1, last)
        with _long_read if is_long else nullcontext():
            if is_long:
                pause()  # Redis may answer so fast that a long read never waits.
            header, entries = read(id, first, end)
        is_last = len(entries) <= end - first
        if entries:
            if entries[-1].version != first + len(entries) - 1:
                raise UnreadableLog(next(n for n, e in enumerate(entries, first) if e.version != n))
            yield header, entries
        if is_last:
            return
        first, is_long = end + 1, True
