"""The open turns that a portal may have to be reminded of: at most one for each game.

They are scored by when they opened, and looked for as long ago as the portal's delay. So a change
of that delay applies at once to every turn that is waiting.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from redis import Redis

from service.store import keys
from service.store.client.connection import pipeline
from service.store.client.script import Script
from service.store.people.portals import Portal
from service.times import DAY, SECOND, Millis

#: Longer than any turn. It clears up after a portal that has switched its reminders off.
_KEEP_SECONDS = 60 * DAY // SECOND

_NOTE = Script("note_turn")
_CLAIM = Script("claim")


class Reminder(NamedTuple):
    game_id: str
    #: The version that opened the turn. A draw does not change it.
    turn_version: int
    attempt: int

    @property
    def member(self) -> str:
        return f"{self.game_id}:{self.turn_version}"


class Reminders:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def note(self, portal_id: str, game_id: str, turn_version: int, opened_at: Millis) -> None:
        _NOTE(self._redis, _keys(portal_id), [game_id, turn_version, opened_at, _KEEP_SECONDS])

    def forget_game(self, portal_id: str, game_id: str) -> None:
        _NOTE(self._redis, _keys(portal_id), [game_id, ""])

    def due_counts(self, portals: Sequence[Portal], now: Millis) -> list[int]:
        pipe = pipeline(self._redis)
        for portal in portals:
            pipe.zcount(_keys(portal.id)[0], "-inf", _score(portal, now))
        return list(pipe.execute())

    def claim(self, portal: Portal, now: Millis, lease: Millis) -> Reminder | None:
        waiting, tries, _ = _keys(portal.id)
        claimed, _ = _CLAIM(self._redis, [waiting, tries], [_score(portal, now), 1, lease, lease])
        if not claimed:
            return None
        game_id, _, version = claimed[0].decode().partition(":")
        attempt: Any = self._redis.hget(tries, claimed[0])
        return Reminder(game_id, int(version), int(attempt or 1))

    def postpone(self, portal: Portal, reminder: Reminder, until: Millis) -> None:
        self._redis.zadd(_keys(portal.id)[0], {reminder.member: _score(portal, until)}, xx=True)

    def settle(self, portal_id: str, reminder: Reminder) -> None:
        waiting, tries, _ = _keys(portal_id)
        pipeline(self._redis).zrem(waiting, reminder.member).hdel(tries, reminder.member).execute()

    def abandon(self, portal_id: str) -> None:
        self._redis.delete(*_keys(portal_id))


def _score(portal: Portal, due_at: Millis) -> Millis:
    return due_at - (portal.turn_reminder_seconds or 0) * SECOND


def _keys(portal_id: str) -> list[str]:
    parts = ("reminders", "reminders:tries", "reminders:turns")
    return [keys.webhooks(portal_id, part) for part in parts]
