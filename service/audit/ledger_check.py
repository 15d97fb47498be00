"""Following a bundle's chain, from its first checkpoint to its last."""

from collections import Counter

from service.audit.bundle import Entered
from service.audit.checkpoint import Checkpoint
from service.audit.evidence import Evidence
from service.audit.findings import Finding, ledger_fault
from service.audit.ledger import empty_hash
from service.audit.origin import check_signature
from service.audit.reading import CutOff, Unreadable


class BundleCheck:
    """Is given a bundle's lines in order. It stops at the first that it cannot follow."""

    def __init__(self, source: str, evidence: Evidence) -> None:
        self._source, self._evidence, self._notes = source, evidence, evidence.notes
        #: Why it stopped, and at which line.
        self.trouble: Finding | Unreadable | None = None
        self.line: int | None = None
        self.checkpoints: list[Checkpoint] = []
        self.games, self.deletions = 0, Counter[str]()
        #: The games whose deletion is said to be recorded in an entry that was not given.
        self.deleted_later = 0
        self._size, self._hash, self._time = 0, "", 0
        #: How many of its games the bundle lacks, and says that a later entry deletes.
        self._claims = 0

    def follow(self, number: int, line: Checkpoint | Entered | Unreadable) -> None:
        if self.trouble:
            return
        self.line = number
        if isinstance(line, Unreadable):
            self.trouble = line
        elif isinstance(line, Checkpoint):
            self.trouble = check_signature(line, self._evidence.trusted) or self._checkpoint(line)
        elif self._is_open:
            self.trouble = self._entry(line)
        else:
            self.trouble = Unreadable("An entry comes after the bundle's last checkpoint.")

    def conclude(self) -> None:
        """Once every file has been read, since another may hold what this one refers to."""
        if not self.trouble:
            self.line = None
            shrunk = map(self._evidence.shrunk_since, self.checkpoints)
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
        return None if closes else self._evidence.add_link(portal_id, size, hash, self._source)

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
                self._claims += 1
                claim = portal_id, entry.game_id, line.deleted_by
                self._notes.add(f"claim {id(self)} {self._claims}", claim)
        if fork := self._evidence.add_link(portal_id, entry.sequence, entry.hash, self._source):
            return fork
        what = _what(portal_id, entry.game_id, entry.is_deletion)
        self._notes.add(f"entry {portal_id} {entry.sequence}", what)
        if not self._notes.add(what, entry.sequence) and self._notes.get(what) != entry.sequence:
            places = f"{self._notes.get(what)} and {entry.sequence}"
            return ledger_fault(f"Game {entry.game_id} is entered twice: at {places}.")
        return None

    def _check_deletions(self) -> Finding | None:
        for number in range(1, self._claims + 1):
            portal_id, game_id, deleted_by = self._notes.get(f"claim {id(self)} {number}")
            size = max(c.ledger_size for c in self.checkpoints if c.portal_id == portal_id)
            recorded = self._notes.get(f"entry {portal_id} {deleted_by}")
            if not recorded and deleted_by <= size:
                self.deleted_later += 1
            elif recorded != _what(portal_id, game_id, is_deletion=True):
                return ledger_fault(
                    f"Game {game_id} is missing, and entry {deleted_by} does not record its"
                    " deletion as the bundle says."
                )
        return None


def _what(portal_id: str, game_id: str, is_deletion: bool) -> str:
    """What an entry records. No other may record the same."""
    return f"{'deleted' if is_deletion else 'ended'} {portal_id} {game_id}"
