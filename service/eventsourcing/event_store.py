"""What a repository needs from the place where logs are kept."""

from collections.abc import Iterator, Sequence
from typing import Generic, NamedTuple, Protocol

from msgspec import Struct

from service.eventsourcing.aggregate import H
from service.eventsourcing.chain import E, Entry
from service.times import Millis

#: Some of a log's entries, and its header if they include the first.
Page = tuple[H | None, list[Entry[E]]]


class IdempotencyKey(NamedTuple):
    #: The caller and the key that they sent.
    scope: str
    #: A digest of the request, to tell a retry from a reuse.
    fingerprint: str


class KeyUse(NamedTuple):
    """What an idempotency key was used for, and the version that it was answered with."""

    fingerprint: str
    version: int


class Append(Struct, Generic[H, E], frozen=True):
    """New entries, and all that must be written with them or not at all."""

    id: str
    header: H
    #: The log's last version and hash, as the entries assume them. An empty log is at version 0.
    head_version: int
    head_hash: str
    entries: Sequence[Entry[E]] = ()
    now: Millis = 0
    #: When the aggregate next needs a worker, if ever.
    due_at: Millis | None = None
    #: When a worker should tell the subscribers, unless they have been told by then.
    outbox_at: Millis | None = None
    key: IdempotencyKey | None = None


class EventStore(Protocol[H, E]):
    def pages(self, id: str, first: int, last: int | None) -> Iterator[Page[H, E]]:
        """The entries from `first` to `last`, or to the end. Raises `UnreadableLog`."""

    def append(self, append: Append[H, E]) -> bool:
        """False, with nothing written, if the head is not as assumed or the key has been used."""

    def key_use(self, id: str, key: IdempotencyKey) -> KeyUse | None: ...

    def exists(self, id: str) -> bool: ...

    def settle_outbox(self, id: str, version: int) -> None:
        """The subscribers have been told of this version: take it out of the outbox."""

    def report_unreadable(self, id: str, version: int) -> None:
        """Tell the operator, and the workers, who take the log up again once it is repaired."""
