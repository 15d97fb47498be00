"""A tournament as a document, and as a stream of them."""

import random
import time
from collections.abc import Iterator, Mapping

import msgspec

from service.api.rendering import Document
from service.api.stream import messages
from service.application.access import Caller
from service.application.services import Services
from service.application.tournaments.following import TournamentFollower
from service.application.tournaments.queries import players_of
from service.application.tournaments.summaries import points, standing_rows
from service.cache import Cache
from service.store.people.players import Player
from service.times import to_timestamp
from service.tournament import Tournament
from service.tournament.aggregate import TournamentAggregate

#: Every player is sent the whole tournament, which grows with their number. So a stream rests
#: for this long for each player between two messages, and skips the states in between.
_REST_SECONDS_PER_PLAYER = 0.01
#: All the streams of a tournament wake together. Each waits up to this long for each player
#: before it sends, so that they do not all stand in front of somebody's move.
_STAGGER_SECONDS_PER_PLAYER = 0.004

#: By hash, already as JSON: they are most of a large tournament.
_pairings: Cache[str, msgspec.Raw] = Cache(20)


def tournament_document(rami: Services, caller: Caller, aggregate: TournamentAggregate) -> Document:
    return document_of(aggregate, players_of(rami, aggregate), for_portal=caller.is_portal)


def document_of(
    aggregate: TournamentAggregate, players: Mapping[str, Player | None], *, for_portal: bool
) -> Document:
    tournament, setup = aggregate.tournament, aggregate.tournament.setup
    if (pairings := _pairings.get(aggregate.hash)) is None:
        _pairings.put(aggregate.hash, pairings := msgspec.Raw(_encoded_pairings(tournament)))
    standings = standing_rows(aggregate, players if for_portal else {})
    for row in standings:
        row["name"] = player.name if (player := players[row["player_id"]]) else None
    return {
        "id": aggregate.id,
        "version": aggregate.version,
        "status": tournament.status,
        "level": setup.level,
        "round_count": setup.round_count,
        "options": setup.options,
        "reference": aggregate.header.reference,
        "organiser_id": setup.organiser_id,
        "invite_code": None if tournament.result else aggregate.header.invite_code,
        "created_at": to_timestamp(tournament.created_at),
        "ended_at": to_timestamp(aggregate.at) if tournament.result else None,
        "round": len(tournament.opened_rounds) or None,
        "pairings": pairings,
        "standings": standings,
        "result": tournament.result,
    }


class TournamentStream:
    """A WSGI body. The server calls `close` however the stream ends, even if it never began."""

    def __init__(self, rami: Services, follower: TournamentFollower) -> None:
        self._rami, self._follower = rami, follower
        self._sent_hash: str | None = None
        self._rested_at = 0.0

    def __iter__(self) -> Iterator[bytes]:
        return messages(self._unsent(), self._wait, lambda: self._follower.is_over)

    def close(self) -> None:
        self._follower.close()

    def _wait(self, seconds: float) -> Iterator[bytes]:
        time.sleep(max(0, self._rested_at - time.monotonic()))
        self._follower.wait_for_a_change(seconds)
        players = len(self._follower.aggregate.tournament.entrants)
        time.sleep(random.uniform(0, _STAGGER_SECONDS_PER_PLAYER * players))
        return self._unsent()

    def _unsent(self) -> Iterator[bytes]:
        aggregate = self._follower.aggregate
        if aggregate.hash != self._sent_hash:
            document = tournament_document(self._rami, self._follower.caller, aggregate)
            rest = _REST_SECONDS_PER_PLAYER * len(aggregate.tournament.entrants)
            self._sent_hash, self._rested_at = aggregate.hash, time.monotonic() + rest
            text = msgspec.json.encode(document)
            yield b"event: tournament\nid: %d\ndata: %b\n\n" % (aggregate.version, text)


def _encoded_pairings(tournament: Tournament) -> bytes:
    return msgspec.json.encode(
        [
            {
                "round": round.number,
                "game_id": pairing.game_id,
                "player_ids": pairing.player_ids,
                "points": (score := round.scores.get(pairing.game_id)) and [*map(points, score)],
            }
            for round in tournament.opened_rounds
            for pairing in round.pairings
        ]
    )
