"""What one audit has seen of games and ledgers, so that two files that disagree are caught.

A fork is reported, never its cause: a restore and a cover-up look the same from outside.
"""

from collections.abc import Collection

from service.audit.checkpoint import Checkpoint
from service.audit.findings import Finding, ledger_fault
from service.audit.quoting import word
from service.disk_map import DiskMap


class Evidence:
    """A `source` says where something was found, and must be printable."""

    def __init__(self, trusted: Collection[str] | None) -> None:
        self.trusted, self.notes = trusted, DiskMap()
        self.checkpoints: list[tuple[Checkpoint, str]] = []

    def add_game(self, game_id: str, last_hash: str, source: str) -> Finding | None:
        if not (other := self._other_source(f"game {game_id}", last_hash, source)):
            return None
        return ledger_fault(
            f"There are two different games with the id {word(game_id)}:"
            f" one in {other}, and one in {source}."
        )

    def add_link(self, portal_id: str, size: int, hash: str, source: str) -> Finding | None:
        """A link is a ledger's hash at one size."""
        other = self._other_source(f"link {portal_id} {size}", hash, source)
        return _forked(size, other) if other else None

    def link_at(self, checkpoint: Checkpoint) -> tuple[str, str] | None:
        """The hash and the source of the link at its size, if a bundle passes through it."""
        return self.notes.get(f"link {checkpoint.portal_id} {checkpoint.size}") or None

    def check_kept(self, checkpoint: Checkpoint) -> Finding | None:
        """What shows that the ledger no longer holds what this checkpoint signed."""
        seen = [(c.hash, by) for c, by in self._beside(checkpoint) if c.size == checkpoint.size]
        for hash, source in filter(None, [self.link_at(checkpoint), *seen]):
            if hash != checkpoint.hash:
                return _forked(checkpoint.size, source, self._epochs(checkpoint))
        return self.shrunk_since(checkpoint)

    def shrunk_since(self, checkpoint: Checkpoint) -> Finding | None:
        for other, source in self._beside(checkpoint):
            is_later = other.signed_at > checkpoint.signed_at
            if is_later and other.ledger_size < checkpoint.ledger_size:
                return ledger_fault(
                    f"The ledger has forked: it had {checkpoint.ledger_size} entries at"
                    f" {checkpoint.signed_at}, and {source} gives it {other.ledger_size} at"
                    f" {other.signed_at}.{self._epochs(checkpoint)}"
                )
        return None

    def _other_source(self, name: str, hash: str, source: str) -> str | None:
        """Notes the hash, and says where the name was first seen with another."""
        self.notes.add(name, (hash, source))
        first_hash, first_source = self.notes.get(name)
        return first_source if first_hash != hash else None

    def _beside(self, checkpoint: Checkpoint) -> list[tuple[Checkpoint, str]]:
        return [(c, by) for c, by in self.checkpoints if c.portal_id == checkpoint.portal_id]

    def _epochs(self, checkpoint: Checkpoint) -> str:
        newest = max((other.epoch for other, _ in self._beside(checkpoint)), default=0)
        return f" Its epoch went from {checkpoint.epoch} to {newest}." * (newest > checkpoint.epoch)


def _forked(size: int, source: str, more: str = "") -> Finding:
    return ledger_fault(
        f"The ledger has forked: up to entry {size}, it is not the same here as in {source}."
        f" A game was removed, changed or played again.{more}"
    )
