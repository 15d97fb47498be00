"""What one audit has seen of games and ledgers, so that two files that disagree are caught.

It is kept on disk, so that a million games take no more memory than ten.
"""

import sqlite3
from collections.abc import Iterator
from typing import NamedTuple

from service.audit.checkpoint import Checkpoint
from service.audit.ledger import LedgerEntry

_SCHEMA = """
    CREATE TABLE games (id PRIMARY KEY, hash, source) WITHOUT ROWID;
    CREATE TABLE counted (purpose, name, PRIMARY KEY (purpose, name)) WITHOUT ROWID;
    CREATE TABLE links (portal, sequence, hash, game_id, is_deletion, source,
                        PRIMARY KEY (portal, sequence)) WITHOUT ROWID;
    CREATE INDEX links_by_game ON links (game_id);
    CREATE TABLE claims (source, portal, game_id, deleted_by);
    CREATE INDEX claims_by_source ON claims (source);
"""


class Link(NamedTuple):
    """A ledger's hash at one size. A bundle's first checkpoint gives one with no game."""

    hash: str
    game_id: str | None
    is_deletion: bool
    source: str


class Evidence:
    """A `source` says where something was found, and must be printable."""

    def __init__(self) -> None:
        self._db = sqlite3.connect("")
        self._db.executescript(_SCHEMA)
        self.checkpoints: list[tuple[Checkpoint, str]] = []

    def close(self) -> None:
        self._db.close()

    def add_game(self, game_id: str, last_hash: str, source: str) -> str | None:
        """The source of another game with this id, if there is one."""
        self._db.execute(
            "INSERT OR IGNORE INTO games VALUES (?, ?, ?)", (game_id, last_hash, source)
        )
        query = "SELECT source FROM games WHERE id = ? AND hash != ?"
        other = self._db.execute(query, (game_id, last_hash)).fetchone()
        return str(other[0]) if other else None

    def count_once(self, purpose: str, name: str) -> bool:
        """True only the first time. A game that is given twice is not twice the evidence."""
        query = "INSERT OR IGNORE INTO counted VALUES (?, ?)"
        return self._db.execute(query, (purpose, name)).rowcount == 1

    def link(self, portal_id: str, size: int) -> Link | None:
        query = (
            "SELECT hash, game_id, is_deletion, source FROM links WHERE portal = ? AND sequence = ?"
        )
        row = self._db.execute(query, (portal_id, size)).fetchone()
        return Link(*row) if row else None

    def add_link(self, portal_id: str, size: int, link: Link) -> None:
        self._db.execute("REPLACE INTO links VALUES (?, ?, ?, ?, ?, ?)", (portal_id, size, *link))

    def other_entry_like(self, portal_id: str, entry: LedgerEntry) -> int | None:
        """The sequence of another entry for the same end or the same deletion."""
        query = (
            "SELECT sequence FROM links INDEXED BY links_by_game"
            " WHERE game_id = ? AND portal = ? AND is_deletion = ? AND sequence != ?"
        )
        given = entry.game_id, portal_id, entry.is_deletion, entry.sequence
        row = self._db.execute(query, given).fetchone()
        return int(row[0]) if row else None

    def add_claim(self, source: str, portal_id: str, game_id: str, deleted_by: int) -> None:
        """A bundle says that a later entry records why it lacks this game."""
        claim = source, portal_id, game_id, deleted_by
        self._db.execute("INSERT INTO claims VALUES (?, ?, ?, ?)", claim)

    def claims(self, source: str) -> Iterator[tuple[str, str, int]]:
        query = "SELECT portal, game_id, deleted_by FROM claims WHERE source = ?"
        return self._db.execute(query, (source,))
