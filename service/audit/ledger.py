"""A portal's ledger: one hash-chained entry for each game that ended, and for each deletion.

A log shows that one game is whole. The ledger shows that no game was dropped or played again.
"""

import hashlib
from typing import Any, Literal

from msgspec import Struct

from service.eventsourcing.chain import canonical
from service.times import Millis, to_timestamp

#: The version of the ledger's chain, of its checkpoints and of bundles.
LEDGER_FORMAT = 1

#: Why a game was deleted: its portal asked, or it grew older than the portal keeps games.
Cause = Literal["portal", "retention"]


class LedgerEntry(Struct, frozen=True, array_like=True):
    sequence: int
    recorded_at: Millis
    game_id: str
    #: The hash of the game's last event.
    game_hash: str
    #: `None` in the entry for a game's end.
    cause: str | None
    hash: str = ""

    @property
    def is_deletion(self) -> bool:
        return self.cause is not None

    def document(self) -> dict[str, Any]:
        return {**self._unhashed(), "hash": self.hash}

    def hash_after(self, previous: str) -> str:
        """It needs no key: all that it covers is public, or is a keyed hash already."""
        return hashlib.sha256(previous.encode() + canonical(self._unhashed())).hexdigest()

    def _unhashed(self) -> dict[str, Any]:
        return {
            "type": "deleted" if self.is_deletion else "ended",
            "sequence": self.sequence,
            "recorded_at": to_timestamp(self.recorded_at),
            "game_id": self.game_id,
            "game_hash": self.game_hash,
            "cause": self.cause,
        }


def empty_hash(portal_id: str) -> str:
    """The hash of a ledger with no entries."""
    return hashlib.sha256(f"rami/ledger/{LEDGER_FORMAT}/{portal_id}".encode()).hexdigest()
