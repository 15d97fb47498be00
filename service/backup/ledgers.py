"""The ledgers are copied before the logs, so that none enters a game that the backup has as live.

A game may then be archived or deleted before its log is reached. The restore would find no log in
Redis to enter it from, so what the ledgers say of such games by the end is kept too, as notes.
"""

from collections.abc import Container, Iterator
from contextlib import closing
from itertools import count, groupby
from typing import Any

import msgspec
from msgspec import Raw, Struct

from service.application.ledger.entries import Ledger
from service.archive.database import Database
from service.archive.ledger import ArchivedLedgers
from service.backup.errors import BackupError
from service.backup.folder import Backup
from service.backup.pacing import DiskSet
from service.eventsourcing.chain import canonical
from service.store import Store
from service.store.ledger import Note

PIECES = "ledgers.jsonl.gz"
LATE_NOTES = "ledger-notes.jsonl.gz"

_PAGE = 200


class _Piece(Struct):
    portal_id: str
    piece: Raw


class _LateNote(Struct):
    portal_id: str
    note: Note


class LedgerCopy:
    def __init__(self, store: Store, archive: Database | None) -> None:
        self._store, self._archived = store, ArchivedLedgers(archive) if archive else None
        self._sizes: dict[str, int] = {}

    def pieces(self) -> Iterator[bytes]:
        for portal_id in self._store.portals.ids():
            self._sizes[portal_id] = self._store.ledgers.head(portal_id).size
            for piece in self._store.ledgers.copy(portal_id):
                yield msgspec.json.encode(_Piece(portal_id, Raw(piece)))

    def late_notes(self, held: Container[str], archived: Container[str]) -> Iterator[bytes]:
        """`held` has the id of every game in the backup, and `archived` those in its archive."""
        for portal_id in self._store.portals.ids():
            for note in self._noted_since(portal_id):
                if note.game_id not in held if note.cause else note.game_id in archived:
                    yield msgspec.json.encode(_LateNote(portal_id, note))

    def _noted_since(self, portal_id: str) -> Iterator[Note]:
        recent = self._store.ledgers
        # From the back, since notes leave at the front. They become entries, which are read next.
        for first in count(-_PAGE, -_PAGE):
            if not (notes := recent.queued(portal_id, first, first + _PAGE - 1)):
                break
            yield from notes
        ledger = Ledger(portal_id, recent, self._archived)
        after, size = self._sizes.get(portal_id, 0), recent.head(portal_id).size
        while after < size:
            for entry in ledger.entries(after):
                yield Note(entry.recorded_at, entry.game_id, entry.game_hash, entry.cause)
                after = entry.sequence


def load(backup: Backup, store: Store) -> None:
    """Write each ledger with its epoch raised, and read it back."""
    without_pieces = set(store.portals.ids())
    for portal_id, pieces in _saved(backup):
        store.ledgers.restore(portal_id, pieces)
        without_pieces.discard(portal_id)
    for portal_id in without_pieces:  # It was made during the backup.
        store.ledgers.raise_epoch(portal_id)
    for portal_id, pieces in _saved(backup):
        with closing(DiskSet()) as written:
            for item in _items(store.ledgers.copy(portal_id), epochs_later=0):
                written.add(item)
            if not all(item in written for item in _items(pieces, epochs_later=1)):
                raise BackupError(f"The ledger of portal {portal_id} differs from the backup.")
    for late in map(msgspec.json.Decoder(_LateNote).decode, backup.lines(LATE_NOTES)):
        store.ledgers.requeue(late.portal_id, [late.note])


def _saved(backup: Backup) -> Iterator[tuple[str, Iterator[bytes]]]:
    lines = map(msgspec.json.Decoder(_Piece).decode, backup.lines(PIECES))
    for portal_id, own in groupby(lines, lambda line: line.portal_id):
        yield portal_id, (bytes(line.piece) for line in own)


def _items(pieces: Iterator[bytes], epochs_later: int) -> Iterator[str]:
    """Each note, entry and head by itself, since two copies may be cut into different pieces."""
    for text in pieces:
        piece: dict[str, Any] = msgspec.json.decode(text)
        items = [*piece.get("notes", ()), *piece.get("entries", ())]
        if head := piece.get("head"):
            items.append(head | {"epoch": head["epoch"] + epochs_later})
        yield from (canonical(item).decode() for item in items)
