"""A tournament as Server-Sent Events, paced so that a large field costs each reader little."""

import random
import time
from collections.abc import Iterator

import msgspec

from service.api.stream import messages
from service.api.tournament_rendering import tournament_document
from service.application.services import Services
from service.application.tournaments.following import TournamentFollower
from service.tournament import Tournament

#: Every change wakes every stream of a tournament. Each rests this long for each player between
#: two looks, and skips the states in between.
_REST_SECONDS_PER_PLAYER = 0.01
#: Each also waits up to this long for each player before it sends, so that they do not all stand
#: in front of somebody's move.
_STAGGER_SECONDS_PER_PLAYER = 0.004
_LONGEST_GATHERING_SECONDS = 30


def gathering_seconds(sent: Tournament, latest: Tournament, reader_id: str) -> float:
    """How long after the last message the next may go.

    Twice the players make twice the changes, in messages of twice the size. So other people's
    joins and scores are gathered for a time that grows with the square of the field.
    """
    if _headlines(sent, reader_id) != _headlines(latest, reader_id):
        return 0
    return min((len(latest.entrants) / 10) ** 2, _LONGEST_GATHERING_SECONDS)


def _headlines(tournament: Tournament, reader_id: str) -> tuple[object, ...]:
    """What a reader is told of at once. There is no more of it in a larger field."""
    tables = (pairing for round in tournament.opened_rounds[-1:] for pairing in round.unscored)
    return (
        tournament.status,
        tournament.paused,
        tournament.last_opened,
        len(tournament.opened_rounds),
        tournament.corrections,
        tournament.excluded,
        tournament.entrants.get(reader_id),
        any(reader_id in pairing.player_ids for pairing in tables),
    )


class TournamentStream:
    """A WSGI body. The server calls `close` however the stream ends, even if it never began."""

    def __init__(self, rami: Services, follower: TournamentFollower) -> None:
        self._rami, self._follower = rami, follower
        self._sent, self._sent_at = follower.aggregate, 0.0
        self._rested_at = 0.0

    def __iter__(self) -> Iterator[bytes]:
        return messages(self._message(), self._wait, lambda: self._follower.is_over)

    def close(self) -> None:
        self._follower.close()

    def _wait(self, seconds: float) -> Iterator[bytes]:
        time.sleep(max(0, self._rested_at - time.monotonic()))
        self._follower.wait_for_a_change(min(seconds, self._seconds_until_due()))
        players = len(self._follower.aggregate.tournament.entrants)
        self._rested_at = time.monotonic() + _REST_SECONDS_PER_PLAYER * players
        if not self._seconds_until_due():
            time.sleep(random.uniform(0, _STAGGER_SECONDS_PER_PLAYER * players))
            yield from self._message()

    def _seconds_until_due(self) -> float:
        latest, reader_id = self._follower.aggregate, self._follower.caller.id
        if latest.hash == self._sent.hash:
            return float("inf")
        gathering = gathering_seconds(self._sent.tournament, latest.tournament, reader_id)
        return max(0, self._sent_at + gathering - time.monotonic())

    def _message(self) -> Iterator[bytes]:
        aggregate, caller = self._follower.aggregate, self._follower.caller
        document = tournament_document(self._rami, caller, aggregate, every_round=False)
        self._sent, self._sent_at = aggregate, time.monotonic()
        text = msgspec.json.encode(document)
        yield b"event: tournament\nid: %d\ndata: %b\n\n" % (aggregate.version, text)
