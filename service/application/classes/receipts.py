"""Idempotency keys. A class remembers them in the same write as what they were sent with."""

from service import ids
from service.eventsourcing.errors import KeyReused
from service.eventsourcing.event_store import IdempotencyKey
from service.store.people.classes import SchoolClass

#: Enough for a class whose pupils were added one request at a time.
_KEPT = 100


def is_a_retry(known: SchoolClass, key: IdempotencyKey | None) -> bool:
    if key is None or (fingerprint := known.receipts.get(ids.digest(key.scope))) is None:
        return False
    if fingerprint != key.fingerprint:
        raise KeyReused
    return True


def receipts_with(known: SchoolClass, key: IdempotencyKey | None) -> dict[str, str]:
    new = [(ids.digest(key.scope), key.fingerprint)] if key else []
    return dict([*known.receipts.items(), *new][-_KEPT:])
