"""Under gevent, long work holds up every other request unless it sleeps now and then."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

#: About as many as can be judged in two milliseconds.
EVENTS_AT_A_TIME = 25


def with_pauses(items: Iterable[T], every: int = 500) -> Iterator[T]:
    for count, item in enumerate(items, start=1):
        if count % every == 0:
            time.sleep(1e-6)
        yield item
