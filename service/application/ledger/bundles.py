"""What a portal reads of its ledger: a checkpoint, or a run of entries with their exports."""

from collections.abc import Iterator

import msgspec

from service.application.access import Caller
from service.application.games import downloads
from service.application.games.exports import open_keyring
from service.application.ledger.entries import Head, Ledger
from service.application.services import Services
from service.audit.checkpoint import Checkpoint
from service.audit.keyring import Keyring
from service.audit.ledger import LEDGER_FORMAT, LedgerEntry
from service.times import Millis, to_timestamp


def get_checkpoint(rami: Services, caller: Caller) -> Checkpoint:
    ledger = _open_ledger(rami, caller)
    head = ledger.head()
    return _checkpoint(ledger, head, head.size, ledger.hash_at(head.size), open_keyring(rami))


def get_bundle(
    rami: Services,
    caller: Caller,
    *,
    since: Millis | None = None,
    until: Millis | None = None,
    after: int = 0,
) -> Iterator[bytes]:
    """JSON Lines, in pieces. `since` is included and `until` is not, so that months join up."""
    ledger, keyring = _open_ledger(rami, caller), open_keyring(rami)
    head = ledger.head()
    last = head.size if until is None else ledger.count_before(until, head.size)
    after = min(after, last) if since is None else ledger.count_before(since, last)
    opening = _checkpoint(ledger, head, after, ledger.hash_at(after), keyring)
    return downloads.in_pieces(_lines(rami, caller, ledger, opening, last, keyring))


def _open_ledger(rami: Services, caller: Caller) -> Ledger:
    caller.require_portal()
    return Ledger(rami, caller.portal_id)


def _checkpoint(ledger: Ledger, head: Head, size: int, hash: str, keyring: Keyring) -> Checkpoint:
    signed_at = to_timestamp(head.time)
    return Checkpoint(
        LEDGER_FORMAT, ledger.portal_id, head.epoch, size, hash, head.size, signed_at, "", ""
    ).signed_with(keyring)


def _lines(
    rami: Services, caller: Caller, ledger: Ledger, opening: Checkpoint, last: int, keyring: Keyring
) -> Iterator[bytes]:
    yield msgspec.json.encode(opening) + b"\n"
    size, hash = opening.size, opening.hash
    while size < last:
        # A bundle can take minutes, and must stop if its key is revoked meanwhile.
        rami.authenticator.admit(caller.credential, auditing=True)
        for entry in ledger.entries(size)[: last - size]:
            yield from _line(rami, ledger, entry, keyring)
            size, hash = entry.sequence, entry.hash
    head = ledger.head()
    yield msgspec.json.encode(_checkpoint(ledger, head, size, hash, keyring)) + b"\n"


def _line(rami: Services, ledger: Ledger, entry: LedgerEntry, keyring: Keyring) -> Iterator[bytes]:
    export, deleted_by = None, None
    if entry.is_deletion:
        deleted_by = entry.sequence
    elif (
        export := downloads.export_if_held(rami, ledger.portal_id, entry.game_id, keyring)
    ) is None:
        deleted_by = ledger.deletion_of(entry.game_id)
    yield msgspec.json.encode({**entry.document(), "deleted_by": deleted_by})[:-1] + b',"export":'
    yield from export or [b"null"]
    yield b"}\n"
