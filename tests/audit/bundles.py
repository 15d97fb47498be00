"""Ledgers made from docs/format.md alone, as an operator who holds the signing key could."""

import json

from service.times import to_timestamp
from tests.audit.exports import KEYRING, signed
from tests.audit.second_ledger_verifier import empty_hash, hash_of
from tests.game.tables import START


class Books:
    """One portal's ledger. Each thing that happens to it takes a second."""

    def __init__(self, exports=(), now=START, portal_id="acme", keyring=KEYRING):
        self.portal_id, self.now, self.keyring = portal_id, now, keyring
        self.lines, self.epoch = [], 1
        for export in exports:
            self.enter(export)

    def enter(self, export):
        self._add(export["game_id"], export["events"][-1]["hash"], export=export)

    def delete(self, sequence, cause="retention"):
        line, deleted_by = self.lines[sequence - 1], len(self.lines) + 1
        line.update(export=None, deleted_by=deleted_by)
        self._add(line["game_id"], line["game_hash"], cause, deleted_by)

    def checkpoint(self, size=None):
        size = len(self.lines) if size is None else size
        checkpoint = {
            "type": "checkpoint",
            "format": 1,
            "portal_id": self.portal_id,
            "epoch": self.epoch,
            "size": size,
            "hash": self._hash_at(size),
            "ledger_size": len(self.lines),
            "signed_at": self._tick(),
            "signature": None,
        }
        return signed(checkpoint, self.keyring)

    def bundle(self, after=0, last=None):
        entries = [dict(line) for line in self.lines[after:last]]
        return [self.checkpoint(after), *entries, self.checkpoint(last)]

    def _add(self, game_id, game_hash, cause=None, deleted_by=None, export=None):
        entry = {
            "type": "deleted" if cause else "ended",
            "sequence": len(self.lines) + 1,
            "recorded_at": self._tick(),
            "game_id": game_id,
            "game_hash": game_hash,
            "cause": cause,
        }
        hash = hash_of(entry, self._hash_at(len(self.lines)))
        self.lines.append({**entry, "hash": hash, "deleted_by": deleted_by, "export": export})

    def _hash_at(self, size):
        return self.lines[size - 1]["hash"] if size else empty_hash(self.portal_id)

    def _tick(self):
        self.now += 1000
        return to_timestamp(self.now)


def as_text(lines):
    return "".join(json.dumps(line) + "\n" for line in lines)
