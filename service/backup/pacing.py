"""What keeps a long copy in flat memory, and shows that it is moving."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

#: Is told, very often, how far the work has come.
ShowProgress = Callable[[str], None]


def counted(
    items: Iterable[T], show: ShowProgress, doing: str, total: int | None = None
) -> Iterator[T]:
    out_of = "" if total is None else f" of {total:,}"
    show(doing)
    for count, item in enumerate(items, start=1):
        if count % 100 == 0:
            show(f"{doing}: {count:,}{out_of}")
        yield item


class DiskSet:
    """A set of texts in a temporary file, which no other process can open."""

    def __init__(self) -> None:
        self._database = sqlite3.connect("")
        self._database.execute("CREATE TABLE texts (text TEXT PRIMARY KEY) WITHOUT ROWID")

    def add(self, text: str) -> bool:
        """False if it was there already."""
        return self._database.execute("INSERT OR IGNORE INTO texts VALUES (?)", [text]).rowcount > 0

    def discard(self, text: str) -> bool:
        """False if it was not there."""
        return self._database.execute("DELETE FROM texts WHERE text = ?", [text]).rowcount > 0

    def __contains__(self, text: object) -> bool:
        found = self._database.execute("SELECT 1 FROM texts WHERE text = ?", [text])
        return found.fetchone() is not None

    def __iter__(self) -> Iterator[str]:
        return (text for (text,) in self._database.execute("SELECT text FROM texts"))

    def close(self) -> None:
        self._database.close()
