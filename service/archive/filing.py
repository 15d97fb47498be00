from collections.abc import Mapping, Sequence
from typing import NamedTuple

from service.game.table import Table
from service.store.lobby.listings import Shelf
from service.store.stats import Tally


class Filing(NamedTuple):
    """An ended game, with what the archive's indexes hold of it."""

    table: Table
    shelves: Sequence[Shelf]
    #: By player.
    tallies: Mapping[str, Tally]
