"""The two kinds of log. Once ended, both are archived, retained and deleted in the same way."""

from typing import Literal

from service.game.table import Table
from service.tournament.aggregate import TournamentAggregate

LogKind = Literal["game", "tournament"]
AnyLog = Table | TournamentAggregate


def portal_of(log: AnyLog) -> str:
    return log.header.portal_id if isinstance(log, Table) else log.tournament.setup.portal_id
