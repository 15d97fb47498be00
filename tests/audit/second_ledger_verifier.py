"""Follows the ledger's part of docs/format.md, and shares no code with the service."""

import hashlib

from tests.audit.second_verifier import canonical, check_signature, verify

HASHED = ("type", "sequence", "recorded_at", "game_id", "game_hash", "cause")


def empty_hash(portal_id):
    return hashlib.sha256(f"rami/ledger/1/{portal_id}".encode()).hexdigest()


def hash_of(entry, previous):
    covered = canonical({name: entry[name] for name in HASHED})
    return hashlib.sha256(previous.encode() + covered).hexdigest()


def verify_bundle(lines, kept=()):
    """Raises unless the bundle is whole and sound, and contradicts no kept checkpoint."""
    first, *entries, last = lines
    for checkpoint in (first, last, *kept):
        assert (checkpoint["type"], checkpoint["format"]) == ("checkpoint", 1)
        assert checkpoint["portal_id"] == first["portal_id"]
        assert checkpoint["size"] <= checkpoint["ledger_size"]
        check_signature(checkpoint)
    assert first["size"] or first["hash"] == empty_hash(first["portal_id"])

    hashes = {first["size"]: first["hash"]}
    for sequence, entry in enumerate(entries, start=first["size"] + 1):
        hashes[sequence] = hash_of(entry, hashes[sequence - 1])
        assert (entry["sequence"], entry["hash"]) == (sequence, hashes[sequence])
        assert (entry["type"] == "deleted") == (entry["cause"] is not None)
    assert (last["size"], last["hash"]) == max(hashes.items())
    times = [entry["recorded_at"] for entry in entries]
    assert times == sorted(times)
    subjects = {(entry["type"], entry["game_id"]): entry["sequence"] for entry in entries}
    assert len(subjects) == len(entries)

    for entry in entries:
        if export := entry["export"]:
            verify(export)
            assert export["game_id"] == entry["game_id"]
            assert export["events"][-1]["hash"] == entry["game_hash"]
        elif entry["deleted_by"] != subjects.get(("deleted", entry["game_id"]), 0):
            assert last["size"] < (entry["deleted_by"] or 0) <= last["ledger_size"]

    for checkpoint in kept:
        assert hashes.get(checkpoint["size"], checkpoint["hash"]) == checkpoint["hash"]
        if last["signed_at"] > checkpoint["signed_at"]:
            assert last["ledger_size"] >= checkpoint["ledger_size"]
