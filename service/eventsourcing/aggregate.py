"""An aggregate is what one log describes. Its decider is its rules, as pure functions."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from msgspec import Struct

from service.eventsourcing.chain import E, Entry
from service.eventsourcing.errors import Refusal
from service.times import Millis

H = TypeVar("H")
S = TypeVar("S")
C = TypeVar("C")


class Aggregate(Struct, Generic[H, S, E], frozen=True):
    """A log's state as of one of its entries."""

    id: str
    #: What was fixed when the log began and is no event, such as a secret.
    header: H
    state: S
    hash: str
    version: int = 0
    at: Millis = 0
    #: The entries that led here from `hash_before_latest`. Followers need not read them back.
    latest: Sequence[Entry[E]] = ()
    hash_before_latest: str | None = None

    @property
    def weight(self) -> int:
        """Its share of the repository's cache, in units of a few kilobytes."""
        return 1


A = TypeVar("A", bound=Aggregate[Any, Any, Any])


@dataclass(frozen=True)
class Decider(Generic[A, C, E]):
    #: From an id and a header, the aggregate before its first event.
    start: Callable[[str, Any], A]
    #: From a state, a command and the time, the events that follow. Raises a `Refusal`.
    decide: Callable[[Any, C, Millis], Sequence[E]]
    #: From a state, an event and its time, the next state.
    evolve: Callable[[Any, E, Millis], Any]
    #: An event's fields, as they are hashed.
    data_of: Callable[[E], Mapping[str, Any]]
    chain_key: Callable[[A], bytes]
    #: When something must next happen although nobody asks, such as a timeout.
    due_at: Callable[[A], Millis | None]
    #: The refusal for an id that has no log.
    missing: type[Refusal]
