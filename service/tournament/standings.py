"""Who is ahead, and how ties are broken."""

from typing import NamedTuple

from service.tournament.events import HalfPoints
from service.tournament.records import BOT, records_of
from service.tournament.state import Tournament


class Standing(NamedTuple):
    rank: int
    player_id: str
    half_points: HalfPoints


def standings(tournament: Tournament) -> list[Standing]:
    """Best first. Players who are level on every count stay in order of joining."""
    records = records_of(tournament)

    def merit(player_id: str) -> tuple[int, ...]:
        record = records[player_id]
        against = [(records[id].half_points, earned) for id, earned in record.results if id != BOT]
        return (
            record.half_points,
            sum(theirs for theirs, _ in against),  # In chess, the Buchholz score.
            sum(theirs * earned for theirs, earned in against),  # And Sonneborn-Berger.
            -record.lead_balance,
        )

    ranked = enumerate(sorted(records, key=merit, reverse=True), start=1)
    return [Standing(rank, id, records[id].half_points) for rank, id in ranked]
