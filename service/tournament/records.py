"""What each player has done so far. Both the pairing and the standings go by it."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from service.tournament.events import HalfPoints
from service.tournament.scoring import WIN
from service.tournament.state import Tournament

#: Stands for the bot wherever an opponent's id is expected.
BOT = "bot"


class Result(NamedTuple):
    opponent: str
    earned: HalfPoints
    both_came: bool


@dataclass
class Record:
    half_points: HalfPoints = 0
    #: For each of their tables, 1 if they led and -1 if they followed.
    leads: list[int] = field(default_factory=list)
    meetings: Counter[str] = field(default_factory=Counter)
    last_opponent: str | None = None
    #: One for each game that has been scored.
    results: list[Result] = field(default_factory=list)
    #: How many of those they came to.
    games: int = 0

    @property
    def came(self) -> bool:
        """Whoever is still at their first table is taken to be playing."""
        return self.games > 0 if self.results else bool(self.leads)

    @property
    def lead_balance(self) -> int:
        return sum(self.leads)

    @property
    def has_won_all(self) -> bool:
        return 0 < self.half_points == WIN * len(self.results)


def records_of(tournament: Tournament) -> dict[str, Record]:
    """By player id, in order of joining."""
    records = {player_id: Record() for player_id in tournament.entrants}
    for round in tournament.rounds:
        for pairing in round.pairings:
            seats, score = (*pairing.player_ids, BOT), round.scores.get(pairing.game_id)
            for seat, player_id in enumerate(pairing.player_ids):
                record, opponent = records[player_id], seats[1 - seat]
                record.leads.append(1 if seat == pairing.leader else -1)
                record.meetings[opponent] += 1
                record.last_opponent = opponent
                if score:
                    record.half_points += score.half_points[seat]
                    record.games += seat not in score.absent
                    earned = score.half_points[seat]
                    record.results.append(Result(opponent, earned, not score.absent))
    return records
