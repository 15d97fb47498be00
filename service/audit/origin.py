"""Who signed an export or a checkpoint."""

from collections.abc import Collection
from contextlib import suppress
from typing import Any, BinaryIO

from service.audit import jwk
from service.audit.checkpoint import Checkpoint
from service.audit.export import Export
from service.audit.findings import Finding
from service.audit.reading import Unreadable, parse_json, read_text


def read_key_ids(file: BinaryIO) -> frozenset[str]:
    """The Ed25519 keys in a JWK Set. Raises `Unreadable`."""
    return _key_ids(parse_json(read_text(file), _key_ids))


def _key_ids(document: Any) -> frozenset[str]:
    key_ids = set()
    match document:
        case {"keys": list(keys)}:
            for key in keys:
                # A portal may publish keys of other kinds beside ours.
                with suppress(ValueError):
                    key_ids.add(jwk.key_id_of(key))
    if not key_ids:
        raise Unreadable("The file holds no Ed25519 key. Get the keys from /v1/signing-keys.")
    return frozenset(key_ids)


def check_signature(signed: Export | Checkpoint, trusted: Collection[str] | None) -> Finding | None:
    """With no trusted keys this finds damage, but not forgery: anyone can make a key."""
    what = "export" if isinstance(signed, Export) else "checkpoint"
    if not jwk.verifies(signed.key_id, signed.signature, signed.signed):
        summary = f"The signature does not match: the {what} was changed after it was signed."
        return Finding("signature", None, summary)
    if trusted is not None and signed.key_id not in trusted:
        summary = f"The {what} is signed by a key that is not among those given: {signed.key_id}."
        return Finding("signature", None, summary)
    return None
