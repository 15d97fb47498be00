from typing import Any

from sqlalchemy import bindparam, select

from service.application.access import Caller
from service.application.people.players import get_player
from service.application.services import Services
from service.application.statistics.projection import COUNTS, OPPONENTS, STATS, totals

_TOTALS = select(*totals.c["level", "against", *COUNTS]).where(
    totals.c.player_id == bindparam("id")
)


def get_stats(rami: Services, caller: Caller, player_id: str) -> dict[str, Any]:
    player = get_player(rami, caller, player_id)
    with rami.read_side.reading(STATS) as connection:
        found = connection.execute(_TOTALS, {"id": player.id}).all()
    rows = [dict(zip(("level", "against", *COUNTS), row, strict=True)) for row in found]
    rows.sort(key=lambda row: (row["level"], OPPONENTS.index(row["against"])))
    return {name: sum(row[name] for row in rows) for name in COUNTS} | {"by_level": rows}
