"""Holding a checkpoint against all that an audit has seen of its ledger.

A fork is reported, never its cause: a restore and a cover-up look the same from outside.
"""

from service.audit.checkpoint import Checkpoint
from service.audit.evidence import Evidence
from service.audit.findings import Finding, ledger_fault


def check_kept(checkpoint: Checkpoint, evidence: Evidence) -> Finding | None:
    """What shows that the ledger no longer holds what this checkpoint signed."""
    portal_id, size = checkpoint.portal_id, checkpoint.size
    seen = [
        (c.hash, by) for c, by in evidence.checkpoints if (c.portal_id, c.size) == (portal_id, size)
    ]
    if link := evidence.link(portal_id, size):
        seen.insert(0, (link.hash, link.source))
    if others := [source for hash, source in seen if hash != checkpoint.hash]:
        return forked(size, others[0], _epochs(checkpoint, evidence))
    return shrunk_since(checkpoint, evidence)


def shrunk_since(checkpoint: Checkpoint, evidence: Evidence) -> Finding | None:
    for later, source in evidence.checkpoints:
        is_later = (
            later.portal_id == checkpoint.portal_id and later.signed_at > checkpoint.signed_at
        )
        if is_later and later.ledger_size < checkpoint.ledger_size:
            return ledger_fault(
                f"The ledger has forked: it had {checkpoint.ledger_size} entries at"
                f" {checkpoint.signed_at}, and {source} gives it {later.ledger_size} at"
                f" {later.signed_at}.{_epochs(checkpoint, evidence)}"
            )
    return None


def forked(size: int, source: str, more: str = "") -> Finding:
    return ledger_fault(
        f"The ledger has forked: up to entry {size}, it is not the same here as in {source}."
        f" A game was removed, changed or played again.{more}"
    )


def _epochs(checkpoint: Checkpoint, evidence: Evidence) -> str:
    epochs = (c.epoch for c, _ in evidence.checkpoints if c.portal_id == checkpoint.portal_id)
    newest = max(epochs, default=0)
    return f" Its epoch went from {checkpoint.epoch} to {newest}." * (newest > checkpoint.epoch)
