"""What follows from a log. All of it must be safe to do twice, late, or out of order."""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar, runtime_checkable

A = TypeVar("A", contravariant=True)


class Subscriber(Protocol[A]):
    """Is told of appends: at once by the process that made them, or later from the outbox."""

    def wants(self, aggregate: A, event: Any) -> bool:
        """Whether this event calls for `apply`. It is asked on every move, so it must be cheap."""

    def apply(self, aggregate: A) -> None:
        """Catch up with the aggregate as it stands, whichever events brought it there."""


@runtime_checkable
class Projection(Subscriber[A], Protocol[A]):
    """A subscriber whose data follows from the logs alone, and so can be made again."""

    name: str

    def reset(self, find: Callable[[str], A | None]) -> None:
        """Throw away all that the logs do not bear out. Applying every log then makes it whole.

        What is right stays in place, so that readers are served meanwhile.
        """
