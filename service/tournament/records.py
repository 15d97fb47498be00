"""What each player has done so far. Both the pairing and the standings go by it."""

from collections import Counter
from dataclasses import dataclass, field

from service.tournament.events import HalfPoints
from service.tournament.state import Tournament

#: Stands for the bot wherever an opponent's id is expected.
BOT = "bot"


@dataclass
class Record:
    half_points: HalfPoints = 0
    #: The games that they led, less those that they did not.
    lead_balance: int = 0
    meetings: Counter[str] = field(default_factory=Counter)
    last_opponent: str | None = None
    #: Each scored game's opponent, and what this player earned from it.
    results: list[tuple[str, HalfPoints]] = field(default_factory=list)


def records_of(tournament: Tournament) -> dict[str, Record]:
    """By player id, in order of joining."""
    records = {player_id: Record() for player_id in tournament.entrants}
    for round in tournament.rounds:
        for pairing in round.pairings:
            seats, score = (*pairing.player_ids, BOT), round.scores.get(pairing.game_id)
            for seat, player_id in enumerate(pairing.player_ids):
                record, opponent = records[player_id], seats[1 - seat]
                record.lead_balance += 1 if seat == pairing.leader else -1
                record.meetings[opponent] += 1
                record.last_opponent = opponent
                if score:
                    record.half_points += score[seat]
                    record.results.append((opponent, score[seat]))
    return records
