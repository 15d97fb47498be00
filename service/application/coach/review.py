"""A review is worked out from the log each time, so every stored game has one."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from msgspec.structs import asdict

from service.application.access import Caller
from service.application.coach.projection import EVENTS_AT_A_TIME
from service.application.games.queries import spend_reading
from service.application.services import Services
from service.coach.turns import turns_of
from service.game.table import Table
from service.runtime.pauses import with_pauses


def review(rami: Services, caller: Caller, table: Table, seat: int) -> Iterator[dict[str, Any]]:
    spend_reading(rami, caller, table.version)
    entries = chain.from_iterable(rami.tables.pages(table))
    for turn in turns_of(with_pauses(entries, EVENTS_AT_A_TIME), [seat]):
        for step, made in (("draw", turn.draw), ("discard", turn.discard)):
            if made and made.lesson:
                place = {"version": made.version, "round": turn.game.round.number, "step": step}
                yield place | asdict(made.lesson)
