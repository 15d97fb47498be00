"""A portal's players, all together and by group. A reader checks each against their record."""

from typing import Any

from redis import Redis

from service import ids
from service.cache import FreshCache
from service.store import keys
from service.store.client.script import Script

_RELEASE = Script("release")


class Directory:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._names: FreshCache[str, str] = FreshCache(self._load_name)
        #: By the group's id. It outlasts the group's members, since their results still carry it.
        self.group_name = self._names.get

    def group_id(self, portal_id: str, group: str) -> str:
        """A random id stands for a group everywhere, so that no log holds a class's name."""
        new = ids.new_id()
        earlier: Any = self._redis.set(_group_key(portal_id, group), new, nx=True, get=True)
        group_id = earlier.decode() if earlier else new
        self._redis.set(keys.group_name(group_id), group, nx=True)
        return group_id

    def close_group(self, portal_id: str, group: str, group_id: str) -> None:
        """The same name then makes a new group. The old one's results still carry it."""
        _RELEASE(self._redis, [_group_key(portal_id, group)], [group_id])

    def forget_group(self, group_id: str) -> None:
        """Once it is closed, and has no members and no games."""
        self._redis.delete(keys.group_name(group_id))
        self._names.drop(group_id)

    def find_group_id(self, portal_id: str, group: str) -> str | None:
        stored: Any = self._redis.get(_group_key(portal_id, group))
        return stored.decode() if stored else None

    def add(self, owner: str, player_id: str) -> None:
        """`owner` is the id of a portal or of a group."""
        self._redis.zadd(keys.members(owner), {player_id: 0})

    def remove(self, owner: str, player_id: str) -> None:
        self._redis.zrem(keys.members(owner), player_id)

    def after(self, owner: str, player_id: str | None, limit: int) -> list[str]:
        start = f"({player_id}" if player_id else "-"
        found: Any = self._redis.zrangebylex(keys.members(owner), start, "+", 0, limit)
        return [member.decode() for member in found]

    def _load_name(self, group_id: str) -> str | None:
        stored: Any = self._redis.get(keys.group_name(group_id))
        return stored.decode() if stored else None


def _group_key(portal_id: str, group: str) -> str:
    return keys.reservation("group", f"{portal_id} {group}")
