"""One portal's ledger, whose newer entries are in Redis and whose older ones may be archived.

An entry is written to the archive before it leaves Redis. So whatever looks in Redis first, and in
the archive second, misses none.
"""

from bisect import bisect_left
from collections.abc import Collection, Sequence

from msgspec.structs import replace

from service.archive.ledger import ArchivedLedgers
from service.audit.ledger import LedgerEntry, empty_hash
from service.eventsourcing.errors import Unavailable
from service.store.ledger import Head, Ledgers, Note, Subject
from service.times import Millis

_PAGE = 200


class Ledger:
    def __init__(self, portal_id: str, recent: Ledgers, archived: ArchivedLedgers | None) -> None:
        self.portal_id, self._recent, self._archived = portal_id, recent, archived

    def chain_some(self) -> bool:
        """Turn the oldest notes into entries. False if there were none."""
        if not (notes := self._recent.queued(self.portal_id)):
            return False
        # The head is read first: if another process enters one of these games, the head changes.
        head = self._settled_head()
        entered = self._sequences({note.game_id for note in notes})
        self._recent.extend(self.portal_id, head, notes, self._entries_for(notes, head, entered))
        return True

    def catch_up(self) -> None:
        """Chain all that has been noted so far, however fast new notes come."""
        self._settled_head()  # It may add notes.
        for newest in self._recent.queued(self.portal_id, -1, -1):
            while any(
                oldest.at <= newest.at for oldest in self._recent.queued(self.portal_id, 0, 0)
            ):
                self.chain_some()

    def dated_head(self, now: Millis) -> Head:
        self._settled_head()
        return self._recent.dated_head(self.portal_id, now)

    def entries(self, after: int, limit: int = _PAGE) -> list[LedgerEntry]:
        """At least one. The ledger must have more than `after` entries."""
        found = self._recent.entries(self.portal_id, after, limit)
        if self._archived and not (found and found[0].sequence == after + 1):
            found = self._archived.entries(self.portal_id, after, limit)
        if not (found and found[0].sequence == after + 1):
            raise Unavailable(f"Entry {after + 1} of the ledger is missing. Tell the operator.")
        return found

    def hash_at(self, size: int) -> str:
        return self.entries(size - 1, 1)[0].hash if size else empty_hash(self.portal_id)

    def count_before(self, moment: Millis, size: int) -> int:
        """How many of the first `size` entries were recorded before this moment."""
        return bisect_left(range(size), moment, key=lambda n: self.entries(n, 1)[0].recorded_at)

    def deletion_of(self, game_id: str) -> int | None:
        """The sequence of the entry that records it."""
        subject = Subject(game_id, is_deletion=True)
        if found := self._sequences([game_id]).get(subject):
            return found
        self.catch_up()
        return self._sequences([game_id]).get(subject)

    def archive_some(self, recorded_by: Millis) -> bool:
        """Move the oldest entries to the archive. False if there were none to move."""
        oldest = self._recent.entries(self.portal_id, 0)
        due = [entry for entry in oldest if entry.recorded_at <= recorded_by]
        if not (self._archived and due):
            return False
        before = self._recent.head(self.portal_id)
        self._archived.extend(self.portal_id, due)
        return self._settled_head().archived > before.archived

    def _settled_head(self) -> Head:
        """The head, once Redis has let go of all that the archive holds."""
        last = self._archived.last(self.portal_id) if self._archived else None
        head = self._recent.head(self.portal_id)
        while last and last.sequence > head.archived:
            if self._goes_on_from(last, head):
                self._recent.trim(self.portal_id, head, last.sequence)
            else:
                self._start_again_from(last, head)
            head = self._recent.head(self.portal_id)
        return head

    def _goes_on_from(self, last: LedgerEntry, head: Head) -> bool:
        if following := self._recent.entries(self.portal_id, last.sequence, 1):
            return following[0].hash == following[0].hash_after(last.hash)
        return head.hash == last.hash

    def _start_again_from(self, last: LedgerEntry, head: Head) -> None:
        """Redis was restored or lost writes. The archive wins, so Redis's games queue again."""
        for page in self._recent.pages(self.portal_id, head.size):
            notes = (Note(e.recorded_at, e.game_id, e.game_hash, e.cause) for e in page)
            self._recent.requeue(self.portal_id, notes)
        self._recent.reset(self.portal_id, head, last)

    def _sequences(self, game_ids: Collection[str]) -> dict[Subject, int]:
        subjects = [Subject(id, is_deletion) for id in game_ids for is_deletion in (False, True)]
        found = self._recent.sequences(self.portal_id, subjects)
        return found | self._archived.sequences(game_ids) if self._archived else found

    def _entries_for(
        self, notes: Sequence[Note], head: Head, entered: Collection[Subject]
    ) -> list[LedgerEntry]:
        entries, known = list[LedgerEntry](), set(entered)
        previous, time = head.hash or empty_hash(self.portal_id), head.time
        for note in notes:
            # A game that is deleted before its end was noted still gets both entries, in order.
            for cause in (None, note.cause):
                if (subject := Subject(note.game_id, cause is not None)) not in known:
                    known.add(subject)
                    time, sequence = max(time, note.at), head.size + len(entries) + 1
                    entry = LedgerEntry(sequence, time, note.game_id, note.game_hash, cause)
                    previous = entry.hash_after(previous)
                    entries.append(replace(entry, hash=previous))
        return entries
