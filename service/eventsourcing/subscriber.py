"""What must follow an append, and cannot be written with it."""

from typing import Any, Protocol, TypeVar

A = TypeVar("A", contravariant=True)


class Subscriber(Protocol[A]):
    """Is told of appends: at once by the process that made them, or later from the outbox.

    So what it does must be safe to do twice, late, or out of order.
    """

    def wants(self, aggregate: A, event: Any) -> bool:
        """Whether this event calls for `apply`. It is asked on every move, so it must be cheap."""

    def apply(self, aggregate: A) -> None:
        """Catch up with the aggregate as it stands, whichever events brought it there."""
