"""What a subscriber must be able to do if it keeps something in Redis for each game."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Protocol, runtime_checkable

from service.game.table import Table


@runtime_checkable
class Forgetful(Protocol):
    def forget(self, tables: Sequence[Table]) -> None:
        """These games are leaving Redis. It must be safe to repeat, and work when Redis is full."""


def ids_by_portal(tables: Iterable[Table]) -> dict[str, list[str]]:
    found = defaultdict(list)
    for table in tables:
        found[table.header.portal_id].append(table.id)
    return found
