"""A queue that many fill and one empties.

A move waits at three of these. Under gevent, one made for the purpose takes about 3% off a move's
cost, compared with gevent's stand-in for `queue.SimpleQueue`.
"""

import queue
from contextlib import suppress
from typing import Any, Generic, Protocol, TypeVar

from gevent import Timeout, monkey
from gevent.hub import Waiter

T = TypeVar("T")


class Mailbox(Protocol[T]):
    def put(self, item: T) -> None: ...

    def take_all(self, timeout: float | None = None) -> list[T]:
        """Wait until there is something, and empty the box. Gives [] if the time is up first."""


def new_mailbox() -> Mailbox[Any]:
    return ForGreenlets() if monkey.is_module_patched("threading") else ForThreads()


class ForThreads(Generic[T]):
    def __init__(self) -> None:
        self._queue: queue.SimpleQueue[T] = queue.SimpleQueue()

    def put(self, item: T) -> None:
        self._queue.put(item)

    def take_all(self, timeout: float | None = None) -> list[T]:
        items = []
        with suppress(queue.Empty):
            items.append(self._queue.get(timeout=timeout))
        while not self._queue.empty():
            items.append(self._queue.get())
        return items


class _TimeIsUp(Exception):
    pass


class ForGreenlets(Generic[T]):
    __slots__ = ("_items", "_waiter")

    def __init__(self) -> None:
        self._items: list[T] = []
        self._waiter: Any = None

    def put(self, item: T) -> None:
        self._items.append(item)
        if waiter := self._waiter:
            self._waiter = None
            waiter.hub.loop.run_callback(waiter.switch, None)

    def take_all(self, timeout: float | None = None) -> list[T]:
        if not self._items and timeout != 0:
            waiter = self._waiter = Waiter()
            if timeout is None:
                waiter.get()
            else:
                with suppress(_TimeIsUp), Timeout(timeout, _TimeIsUp):
                    waiter.get()
        items, self._items, self._waiter = self._items, [], None
        return items
