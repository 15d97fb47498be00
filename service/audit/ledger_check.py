"""Following a bundle's chain, from its first checkpoint to its last."""

from collections import Counter
from collections.abc import Collection

from service.audit.bundle import Entered
from service.audit.checkpoint import Checkpoint
from service.audit.evidence import Evidence, Link
from service.audit.findings import Finding, ledger_fault
from service.audit.forks import forked, shrunk_since
from service.audit.ledger import empty_hash
from service.audit.origin import check_signature
from service.audit.reading import CutOff, Unreadable


class BundleCheck:
    """Is given a bundle's lines in order. It stops at the first that it cannot follow."""

    def __init__(self, source: str, trusted: Collection[str] | None, evidence: Evidence) -> None:
        self._source, self._trusted, self._evidence = source, trusted, evidence
        #: Why it stopped, and at which line.
        self.trouble: Finding | Unreadable | None = None
        self.line: int | None = None
        self.checkpoints: list[Checkpoint] = []
        self.games, self.deletions = 0, Counter[str]()
        #: The games whose deletion is said to be recorded in an entry that was not given.
        self.deleted_later = 0
        self._size, self._hash, self._time = 0, "", 0

    def follow(self, number: int, line: Checkpoint | Entered | Unreadable) -> None:
        if self.trouble:
            return
        self.line = number
        if isinstance(line, Unreadable):
            self.trouble = line
        elif isinstance(line, Checkpoint):
            self.trouble = check_signature(line, self._trusted) or self._checkpoint(line)
        elif self._is_open:
            self.trouble = self._entry(line)
        else:
            self.trouble = Unreadable("An entry comes after the bundle's last checkpoint.")

    def conclude(self) -> None:
        """Once every file has been read, since another may hold what this one refers to."""
        if not self.trouble:
            self.line = None
            shrunk = (shrunk_since(each, self._evidence) for each in self.checkpoints)
            self.trouble = next(filter(None, shrunk), None) or (
                CutOff() if self._is_open else self._check_deletions()
            )

    @property
    def _is_open(self) -> bool:
        """Checkpoints come in pairs. There are several in bundles that were joined end to end."""
        return len(self.checkpoints) % 2 == 1

    def _checkpoint(self, checkpoint: Checkpoint) -> Finding | None:
        portal_id, size, hash = checkpoint.portal_id, checkpoint.size, checkpoint.hash
        if size > checkpoint.ledger_size or (not size and hash != empty_hash(portal_id)):
            return ledger_fault("The checkpoint is of no possible ledger.")
        closes = self._is_open
        signed = portal_id, size, hash
        if closes and (self.checkpoints[-1].portal_id, self._size, self._hash) != signed:
            return ledger_fault(
                f"The entries, which stop at {self._size}, are not the {size} that the checkpoint"
                " signs: some were dropped, added or changed."
            )
        self.checkpoints.append(checkpoint)
        self._evidence.checkpoints.append((checkpoint, self._source))
        self._size, self._hash, self._time = size, hash, 0
        return None if closes else self._link(Link(hash, None, False, self._source))

    def _entry(self, line: Entered) -> Finding | None:
        entry, portal_id = line.entry, self.checkpoints[-1].portal_id
        if entry.sequence != self._size + 1:
            return ledger_fault(
                f"Entry {entry.sequence} stands where entry {self._size + 1} should:"
                " entries have been dropped, repeated or moved."
            )
        if entry.hash != entry.hash_after(self._hash):
            return ledger_fault(
                f"Entry {entry.sequence} has been changed: its hash does not match."
            )
        if entry.recorded_at < self._time:
            return ledger_fault(f"Entry {entry.sequence} is dated before the one that it follows.")
        self._size, self._hash, self._time = entry.sequence, entry.hash, entry.recorded_at
        if entry.cause:
            self.deletions[entry.cause] += 1
        else:
            self.games += 1
            if line.deleted_by is not None:
                self._evidence.add_claim(self._source, portal_id, entry.game_id, line.deleted_by)
        if fork := self._link(Link(entry.hash, entry.game_id, entry.is_deletion, self._source)):
            return fork
        if other := self._evidence.other_entry_like(portal_id, entry):
            return ledger_fault(
                f"Game {entry.game_id} is entered twice: at {other} and {entry.sequence}."
            )
        return None

    def _link(self, link: Link) -> Finding | None:
        portal_id = self.checkpoints[-1].portal_id
        known = self._evidence.link(portal_id, self._size)
        if known and known.hash != link.hash:
            return forked(self._size, known.source)
        if not (known and known.game_id):
            self._evidence.add_link(portal_id, self._size, link)
        return None

    def _check_deletions(self) -> Finding | None:
        for portal_id, game_id, deleted_by in self._evidence.claims(self._source):
            size = max(c.ledger_size for c in self.checkpoints if c.portal_id == portal_id)
            link = self._evidence.link(portal_id, deleted_by)
            is_unseen = not (link and link.game_id)
            if is_unseen and deleted_by <= size:
                self.deleted_later += 1
            elif not (link and link.is_deletion and link.game_id == game_id):
                return ledger_fault(
                    f"Game {game_id} is missing, and entry {deleted_by} does not record its"
                    " deletion as the bundle says."
                )
        return None
