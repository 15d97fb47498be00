"""Classes. Each is one record, changed as a whole, so that its limits hold whoever races whom."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from redis import Redis

from service.cache import FreshCache
from service.game import Skill
from service.store import keys
from service.store.client.connection import STORE_ERRORS
from service.store.client.freeing import write_even_if_full
from service.store.client.script import Script
from service.store.people.players import SEEN_EVERY
from service.store.people.portals import PUBLIC_PORTAL
from service.times import Millis

#: A teacher must be able to cut off a lost tablet while Redis is full.
_SWAP = Script("swap", even_if_full=True)


class TableSettings(Struct, frozen=True):
    level: int = 1
    coach: bool = True
    declare: Literal["auto", "manual"] = "auto"
    practice: Skill | Literal["any"] | None = None


class SchoolClass(Struct, frozen=True):
    #: That of its group, which is what games and tournaments record.
    id: str
    portal_id: str
    name: str
    group: str
    teacher_ids: tuple[str, ...]
    #: When any of its teachers, pupils or devices last came. Kept up for guests' classes only.
    seen_at: Millis
    settings: TableSettings = TableSettings()
    #: By pupil's id, in the order in which they came.
    pictures: Mapping[str, str] = {}
    #: The digests of its devices' tokens, oldest first.
    devices: tuple[str, ...] = ()
    #: When each code expires, by its digest.
    device_codes: Mapping[str, Millis] = {}
    teacher_codes: Mapping[str, Millis] = {}
    #: The fingerprints of the latest requests that had an idempotency key, by the key's digest.
    receipts: Mapping[str, str] = {}
    #: Nobody can reach it any more, and what it holds is being removed.
    deleting: bool = False

    def __repr__(self) -> str:
        return f"<SchoolClass {self.id}>"

    @property
    def is_a_guests(self) -> bool:
        return self.portal_id == PUBLIC_PORTAL

    def without_devices(self) -> "SchoolClass":
        return replace(self, devices=(), device_codes={})


class Classes:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._cache: FreshCache[str, SchoolClass] = FreshCache(self.load)

    def get(self, class_id: str | None, *, fresh: bool = False) -> SchoolClass | None:
        """`None` from the moment that its deletion begins."""
        found = self._cache.get(class_id, fresh=fresh) if class_id else None
        return None if found and found.deleting else found

    def load(self, class_id: str) -> SchoolClass | None:
        stored: Any = self._redis.get(keys.school_class(class_id))
        return _decode(stored) if stored else None

    def create(self, new: SchoolClass) -> bool:
        """False if its group has a class already."""
        if not new.is_a_guests:
            self._redis.zadd(keys.classes(new.portal_id), {new.id: 0})
        return bool(self._redis.set(keys.school_class(new.id), msgspec.json.encode(new), nx=True))

    def change(
        self, class_id: str, changed: Callable[[SchoolClass], SchoolClass]
    ) -> SchoolClass | None:
        """Read, decide and write, and again if another wrote first. `None` if it is deleted."""
        key = keys.school_class(class_id)
        stored: Any
        while (stored := self._redis.get(key)) and not (current := _decode(stored)).deleting:
            new = changed(current)
            if new == current or _SWAP(self._redis, [key], [stored, msgspec.json.encode(new)]):
                self._cache.drop(class_id)
                return new
        return None

    def note_seen(self, seen: SchoolClass, now: Millis) -> None:
        if seen.is_a_guests and now >= seen.seen_at + SEEN_EVERY:
            with suppress(*STORE_ERRORS):  # A Redis that takes no writes must still answer reads.
                self.change(seen.id, lambda current: replace(current, seen_at=now))

    def of_portal(self, portal_id: str, after: str | None, limit: int) -> list[str]:
        start = f"({after}" if after else "-"
        found: Any = self._redis.zrangebylex(keys.classes(portal_id), start, "+", 0, limit)
        return [class_id.decode() for class_id in found]

    def cut_off_all(self, portal_id: str) -> None:
        """End every device and code of a portal's classes."""
        after = None
        while class_ids := self.of_portal(portal_id, after, 100):
            for class_id in class_ids:
                self.change(class_id, lambda own: replace(own.without_devices(), teacher_codes={}))
            after = class_ids[-1]

    def note_deleting(self, class_id: str, now: Millis) -> None:
        """Before the record says so, or a crash could leave a deletion that no worker finds."""
        write_even_if_full(self._redis, "ZADD", keys.CLASSES_DELETING, now, class_id)

    def deletions_under_way(self) -> dict[str, Millis]:
        found: Any = self._redis.zrange(keys.CLASSES_DELETING, 0, -1, withscores=True)
        return {class_id.decode(): int(at) for class_id, at in found}

    def forget_deleting(self, class_id: str) -> None:
        self._redis.zrem(keys.CLASSES_DELETING, class_id)

    def remove(self, gone: SchoolClass) -> None:
        self._redis.zrem(keys.classes(gone.portal_id), gone.id)
        self._redis.delete(keys.school_class(gone.id))
        self._cache.drop(gone.id)


_decode = msgspec.json.Decoder(SchoolClass).decode
