"""A whole class joins, or looks at the standings, in the same second.

This only saves work within one process. The append alone keeps a log right.
"""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from typing import Any, TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")


class _Queue:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        #: The answer for all who have arrived since the last read began.
        self.next_read: Future[Any] = Future()


_queues: WeakValueDictionary[str, _Queue] = WeakValueDictionary()
_making_a_queue = threading.Lock()


@contextmanager
def one_at_a_time(name: str) -> Iterator[None]:
    """Of many simultaneous appends to one log, all but one would have to try again."""
    queue = _queue(name)
    with queue.lock:
        yield


def read_together(name: str, read: Callable[[], T]) -> T:
    """All who wait under a name share one read, and its error if it fails.

    That read begins after they arrived, so it is as fresh as their own would have been.
    """
    queue = _queue(name)
    answer: Future[T] = queue.next_read
    with queue.lock:
        if not answer.done():
            if answer is queue.next_read:
                queue.next_read = Future()
            try:
                answer.set_result(read())
            except Exception as error:
                answer.set_exception(error)
    return answer.result()


def _queue(name: str) -> _Queue:
    with _making_a_queue:
        return _queues.setdefault(name, _Queue())
