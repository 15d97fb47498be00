"""What a backup does with each key. One that is not named here is copied before the logs.

The store changes while it is copied, so order matters: whatever names a thing is copied before the
thing itself. A backup then has every game that its keys point to, and every player of its games.
"""

import re
from collections.abc import Container, Iterable
from enum import Enum, auto
from fnmatch import translate

from msgspec.structs import replace

from service import ids
from service.store import keys
from service.store.backup.dump import Record


class Stage(Enum):
    """In the order of copying."""

    #: Before the archive's copy of it, since facts and actions only move that way.
    FEED = auto()
    POINTERS = auto()
    TOURNAMENTS = auto()
    GAMES = auto()
    #: Before the archive, so that a game which is said to have left Redis is found there.
    TOMBSTONES = auto()
    PEOPLE = auto()
    #: What leads to players and portals. It comes after them, so that none is left out of reach.
    DIRECTORIES = auto()


def _any_of(patterns: Iterable[str]) -> re.Pattern[str]:
    return re.compile("|".join(map(translate, patterns)))


#: Of use only to the processes that are running now.
_EPHEMERAL = [
    keys.CLOCK,
    keys.BEATS,
    keys.online("*"),
    keys.RESTORING,
    keys.ARCHIVE_COMMITS,
    "rami:{metrics}:*",
    "rami:rate:*",
    keys.routine("*"),
    "rami:ticket:*",
    "rami:class-code:*",  # A teacher's code that was used after the backup must not work again.
    "rami:quick-play:*",
    "rami:listing:*",
]
#: Made again from the logs after a restore.
_DERIVED = [
    keys.ALL_LISTINGS,
    keys.UNREADABLE,
    keys.tournaments("*", "*"),
    *(f"{schedule('*', '*')}*" for schedule in (keys.due, keys.outbox)),
    keys.ended("*"),
    keys.ended("*", "tournament-"),
]
_SKIPPED = _any_of([*_EPHEMERAL, *_DERIVED])

_STAGES = {
    Stage.FEED: _any_of([keys.FEED, keys.ACTIONS]),
    Stage.TOURNAMENTS: _any_of([keys.all_logs("tournament-")]),
    Stage.GAMES: _any_of([keys.all_logs()]),
    Stage.TOMBSTONES: _any_of(["rami:{*}:gone:*"]),
    Stage.PEOPLE: _any_of([keys.player("*"), keys.portal("*")]),
    Stage.DIRECTORIES: _any_of(
        [
            *(keys.tokens("*"), keys.members("*"), keys.PORTAL_NAMES),
            *(keys.school_class("*"), keys.classes("*"), keys.CLASSES_DELETING),
            *("rami:identity:*", "rami:group:*"),
        ]
    ),
}

#: All that a server leaves in a store on which nobody has played.
_BOOKKEEPING = _any_of(
    [*_EPHEMERAL, keys.OUTAGE, keys.FORMAT, keys.ARCHIVE, keys.FEED_END, "rami:{rami:format}:*"]
)

#: The keys that name a log, by where they have its id.
_IN_THE_KEY = _any_of(["rami:{*}:receipt:*"])
_IN_THE_TEXT = _any_of([keys.ALL_INVITES, "rami:creation:*", "rami:tournament-code:*"])
_IN_EACH_MEMBER = _any_of([keys.webhooks("*", "*")])
_ID = re.compile(rf"(?<![0-9a-f]){ids.ID_PATTERN}(?![0-9a-f])")


def stage_of(key: str) -> Stage | None:
    """`None` for a key that is not copied."""
    if _SKIPPED.match(key):
        return None
    return next((stage for stage, own in _STAGES.items() if own.match(key)), Stage.POINTERS)


def is_bookkeeping(key: str) -> bool:
    return _BOOKKEEPING.match(key) is not None


def id_in(log_key: str) -> str:
    return log_key.rpartition(":")[2]


def only_about(logs: Container[str], pointer: Record) -> Record | None:
    """The pointer without whatever names another log, such as one that was deleted meanwhile."""

    def is_kept(text: str) -> bool:
        return (named := _ID.search(text)) is None or named[0] in logs

    if _IN_THE_KEY.match(pointer.key):
        return pointer if is_kept(pointer.key) else None
    if isinstance(pointer.value, str):
        return pointer if not _IN_THE_TEXT.match(pointer.key) or is_kept(pointer.value) else None
    if _IN_EACH_MEMBER.match(pointer.key):
        kept = {member: value for member, value in pointer.value.items() if is_kept(member)}
        return replace(pointer, value=kept) if kept else None
    return pointer


def says_gone(logs: Container[str], tombstone: Record) -> bool:
    """Whether it says that one of these logs has left Redis, which in the backup it has not."""
    return ":gone:" in tombstone.key and id_in(tombstone.key) in logs
