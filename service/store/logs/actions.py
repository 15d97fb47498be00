"""Who did what to a portal's players, games and policy. It holds ids, never names.

Like the feed, it is read from its copy in SQL, and leaves Redis only if that is an archive.
"""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

import msgspec
from redis import Redis

from service import ids
from service.store import keys
from service.store.client.script import Script
from service.times import DAY, Millis

KEPT_FOR: Millis = 400 * DAY

Deed = Literal[
    "policy_changed",
    "webhook_url_changed",
    "key_issued",
    "keys_rotated",
    "keys_revoked",
    "renamed",
    "moved",
    "staff_changed",
    "banned",
    "unbanned",
    "signed_out",
    "erased",
    "cancelled",
    "deleted",
    "class_deleted",
    "hand_read",
    "data_exported",
]

#: Bans and erasures work on a full Redis, and are recorded first.
_NOTE = Script("note_facts", even_if_full=True)
_POSITIONS_PER_MILLISECOND = 1000


class Action(msgspec.Struct, frozen=True, omit_defaults=True):
    portal_id: str
    action: Deed
    #: Who did it: a portal's key, or a player. With neither, it was the operator's command.
    key_id: str | None = None
    actor_id: str | None = None
    player_id: str | None = None
    game_id: str | None = None
    tournament_id: str | None = None


class Recorded(NamedTuple):
    position: int
    action: Action

    @property
    def at(self) -> Millis:
        return self.position // _POSITIONS_PER_MILLISECOND


def first_position_at(time: Millis) -> int:
    return time * _POSITIONS_PER_MILLISECOND


_decode = msgspec.json.Decoder(tuple[str, Action]).decode


class Actions:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def record(self, actions: Iterable[Action], now: Millis) -> None:
        # A sorted set would take two like actions for one, so each gets a random id.
        members = (msgspec.json.encode((ids.new_id(), action)) for action in actions)
        _NOTE(self._redis, [keys.ACTIONS, keys.ACTIONS_END], [first_position_at(now), *members])

    def starting_at(self, position: int, limit: int) -> list[Recorded]:
        rows: Any = self._redis.zrangebyscore(keys.ACTIONS, position, "+inf", 0, limit, True)
        return [Recorded(int(position), _decode(member)[1]) for member, position in rows]

    def remove_before(self, position: int) -> None:
        self._redis.zremrangebyscore(keys.ACTIONS, "-inf", position - 1)
