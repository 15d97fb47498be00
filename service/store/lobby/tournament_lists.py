"""The tournaments of each player and portal, newest first: one sorted set for each part.

A reader checks each against its log, so an entry that is filed twice or late does no harm.
"""

from collections.abc import Callable, Collection, Iterable
from typing import Literal

from redis import Redis

from service import ids
from service.store import keys
from service.store.client.connection import pipeline
from service.store.lobby.sweeping import sweep_sorted_sets
from service.tournament import Tournament

Part = Literal["live", "ended"]
PARTS: tuple[Part, ...] = ("live", "ended")


class TournamentLists:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def file(self, tournament: Tournament, owners: Iterable[str]) -> None:
        position, pipe = _position(tournament), pipeline(self._redis)
        for owner in owners:
            pipe.zadd(keys.tournaments(owner, _part(tournament)), {position: 0})
        pipe.execute()

    def unfile_as_live(self, tournament: Tournament, owners: Iterable[str]) -> None:
        position, pipe = _position(tournament), pipeline(self._redis)
        for owner in owners:
            pipe.zrem(keys.tournaments(owner, "live"), position)
        pipe.execute()

    def newest(
        self, owner: str, parts: Iterable[Part], before: str | None, limit: int
    ) -> list[str]:
        """Positions, which sort by time of creation and serve as cursors. See `id_at`."""
        pipe, start = pipeline(self._redis), f"({before}" if before else "+"
        for part in parts:
            pipe.zrevrangebylex(keys.tournaments(owner, part), start, "-", 0, limit)
        found = {position.decode() for positions in pipe.execute() for position in positions}
        return sorted(found, reverse=True)[:limit]

    def sweep(self, filing_of: Callable[[str], tuple[Tournament, Collection[str]] | None]) -> None:
        """Remove every entry but those that `file` would write for its tournament."""

        def is_right(key: str, position: str) -> bool:
            if (filing := filing_of(id_at(position))) is None:
                return False
            tournament, owners = filing
            own_keys = (keys.tournaments(owner, _part(tournament)) for owner in owners)
            return position == _position(tournament) and key in own_keys

        sweep_sorted_sets(self._redis, keys.tournaments("*", "*"), is_right, score=0)


def id_at(position: str) -> str:
    return position[-ids.ID_LENGTH :]


def _position(tournament: Tournament) -> str:
    return f"{tournament.created_at:012x}{tournament.id}"


def _part(tournament: Tournament) -> Part:
    return "ended" if tournament.result else "live"
