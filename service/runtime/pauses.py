"""Under gevent, long work holds up every other request unless it sleeps now and then."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


def pause() -> None:
    """Any sleep above zero lets gevent look at its sockets. One of zero does not."""
    time.sleep(1e-6)


def with_pauses(items: Iterable[T], every: int = 500) -> Iterator[T]:
    for count, item in enumerate(items, start=1):
        if count % every == 0:
            pause()
        yield item
