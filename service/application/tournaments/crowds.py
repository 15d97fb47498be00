"""A whole class joins, or looks at the standings, in the same second."""

import threading
from contextlib import AbstractContextManager
from weakref import WeakValueDictionary

_locks: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
_making_a_lock = threading.Lock()


def one_at_a_time(task: str, tournament_id: str) -> AbstractContextManager[object]:
    """Within this process. It only saves work: the append alone keeps a log right.

    Of many simultaneous appends to one log, all but one have to try again. And many readers who
    miss a cache together all read the store, where one could have read for the rest.
    """
    with _making_a_lock:
        return _locks.setdefault(f"{task} {tournament_id}", threading.Lock())
