"""The read models. To add one, write its `Projection` and name it here."""

from service.application.coach.projection import PROGRESS
from service.application.leaderboard.projection import LEADERBOARD
from service.application.ledger.projection import LEDGER
from service.application.lists.ended import LISTS
from service.application.results.projection import RESULTS
from service.application.statistics.projection import STATS
from service.application.tournaments.listing import TOURNAMENTS

PROJECTIONS = [
    LISTS,
    RESULTS,
    STATS,
    LEDGER,
    PROGRESS,
    TOURNAMENTS,
    LEADERBOARD,
]
