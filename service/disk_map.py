"""What keeps an audit or a backup of a million games in the memory of ten."""

import pickle
import sqlite3
from collections.abc import Iterator
from typing import Any


class DiskMap:
    """Values by name, in a temporary file that no other process can open or find left behind."""

    def __init__(self) -> None:
        self._run = (database := sqlite3.connect("")).execute
        self._run("CREATE TABLE notes (name TEXT PRIMARY KEY, value) WITHOUT ROWID")
        self.close = database.close

    def add(self, name: str, value: object = None) -> bool:
        """False if the name was there already. It then keeps its first value."""
        query = "INSERT OR IGNORE INTO notes VALUES (?, ?)"
        return self._run(query, [name, pickle.dumps(value)]).rowcount > 0

    def discard(self, name: str) -> bool:
        """False if it was not there."""
        return self._run("DELETE FROM notes WHERE name = ?", [name]).rowcount > 0

    def get(self, name: str) -> Any:
        row = self._run("SELECT value FROM notes WHERE name = ?", [name]).fetchone()
        return pickle.loads(row[0]) if row else None

    def __contains__(self, name: object) -> bool:
        return bool(self._run("SELECT 1 FROM notes WHERE name = ?", [name]).fetchone())

    def __iter__(self) -> Iterator[str]:
        return (name for (name,) in self._run("SELECT name FROM notes"))
