"""Players and their tokens. Names and external ids are stored here and nowhere else.

Any write may race an erasure, and none may undo it. A player's record and tokens share a Cluster
slot, so a script checks the one as it writes either. Their identity and the directory are in other
slots: those are written first, and then checked against the record.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from msgspec import Struct
from redis import Redis

from service.cache import FreshCache
from service.ids import new_id
from service.store import keys
from service.store.client.connection import STORE_ERRORS, pipeline
from service.store.client.script import Script
from service.store.client.subscription import publish
from service.store.people import credentials
from service.store.people.aliases import alias_for
from service.store.people.directory import Directory
from service.store.people.portals import PUBLIC_PORTAL
from service.times import SECOND, Millis

#: When a guest was last seen is stored no more often than this.
SEEN_EVERY: Millis = 3600 * SECOND
#: Past this many, a new token replaces the one that expires first.
MAX_TOKENS = 100
#: A record that a crashed sign-in left behind could be found by no erasure, so it expires.
_UNCLAIMED_FOR: Millis = 600 * SECOND
#: With a tournament's id, the field of a player's record that has their name in that tournament.
#: Being in the record, it is backed up and erased with it.
_ENTRANT_NAME = "name:"

#: A teacher's record has a field for each class: this, and then its id.
_TEACHES = "teaches:"

#: A ban must work while Redis is full.
_UPDATE = Script("update", even_if_full=True)
_ISSUE_TOKEN = Script("issue_token")
_RELEASE = Script("release")


class Player(Struct, frozen=True):
    id: str
    portal_id: str
    name: str
    external_id: str | None
    banned: bool
    #: When each token expires, by its digest.
    tokens: Mapping[str, Millis]
    group: str | None = None
    group_id: str | None = None
    #: Their erasure has begun, so they may take no seat.
    leaving: bool = False
    #: For guests, who may be erased once they have been away for long. 0 if it is not known.
    seen_at: Millis = 0
    #: A guest's made-up name. A portal answers for its players' names, so they have none.
    alias: str | None = None
    #: They read as a teacher does, across their portal.
    staff: bool = False
    #: The classes that they may teach. Each class's own record has the last word.
    class_ids: frozenset[str] = frozenset()
    #: For the tokens that a class's device got: the digest of that device's, by theirs.
    devices: Mapping[str, str] = {}
    #: What they are called in each tournament, by its id.
    entrant_names: Mapping[str, str] = {}

    def name_in(self, tournament_id: str | None) -> str:
        return self.entrant_names.get(tournament_id or "", self.name)

    @property
    def may_sit(self) -> bool:
        return not (self.banned or self.leaving)

    @property
    def is_adult(self) -> bool:
        """They are no pupil, even in a class's group: its tablets must not sign in as them."""
        return self.staff or bool(self.class_ids)

    @property
    def is_a_guests_pupil(self) -> bool:
        return self.portal_id == PUBLIC_PORTAL and self.group_id is not None

    def is_pupil_of(self, class_id: str) -> bool:
        return self.group_id == class_id and not self.is_adult


FindPlayer = Callable[[str], Player | None]


class Players:
    def __init__(self, redis: Redis) -> None:
        self._redis, self._directory = redis, Directory(redis)
        self._cache: FreshCache[str, Player] = FreshCache(self._load)
        #: By id. It may be `FRESH_SECONDS` old, unless `fresh` is set.
        self.get = self._cache.get

    def get_many(self, player_ids: Collection[str]) -> list[Player]:
        """Those who exist, as of this instant, in one round trip."""
        pipe = pipeline(self._redis)
        for player_id in player_ids:
            pipe.hgetall(keys.player(player_id))
            pipe.zrange(keys.tokens(player_id), 0, -1, withscores=True)
        found = pipe.execute()
        stored = zip(player_ids, found[::2], found[1::2], strict=True)
        return [_player_from(id, record, tokens) for id, record, tokens in stored if record]

    def get_unless_erased(self, player_id: str) -> Player | None:
        """An erasure counts from its start: it causes webhooks, which must not name the player."""
        player = self.get(player_id, fresh=True)
        return None if player and player.leaving else player

    def find(self, portal_id: str, identity: str) -> Player | None:
        """By external id, or by a guest's recovery secret."""
        player_id: Any = self._redis.get(_identity_key(portal_id, identity))
        return self.get_unless_erased(player_id.decode()) if player_id else None

    def may_not_sit(self, player_ids: Collection[str]) -> list[str]:
        """Those who are banned, being erased or erased, as of this instant."""
        pipe = pipeline(self._redis)
        for player_id in player_ids:
            pipe.hmget(keys.player(player_id), "portal_id", "banned", "leaving")
        return [
            id
            for id, (portal_id, banned, leaving) in zip(player_ids, pipe.execute(), strict=True)
            if not portal_id or banned == b"1" or leaving
        ]

    def erased(self, player_ids: Collection[str]) -> set[str]:
        """Those who are erased or being erased, in one round trip."""
        pipe = pipeline(self._redis)
        for player_id in player_ids:
            pipe.hmget(keys.player(player_id), "portal_id", "leaving")
        found = zip(player_ids, pipe.execute(), strict=True)
        return {id for id, (portal_id, leaving) in found if not portal_id or leaving}

    def ids(self, prefix: str = "") -> Iterator[str]:
        """It scans the whole store, so it is for operators and workers, and not for requests."""
        before, _, after = keys.player("*").partition("*")
        for key in self._redis.scan_iter(match=keys.player(f"{prefix}*"), count=1000):
            yield key.decode().removeprefix(before).removesuffix(after)

    def enrol(
        self,
        portal_id: str,
        name: str,
        identity: str | None,
        external_id: str | None,
        languages: Sequence[str] = (),
    ) -> Player:
        """The player with this identity (an external id or a recovery secret), made if new.

        Their erasure may have begun: `issue_token` then refuses.
        """
        record = {"portal_id": portal_id, "name": name}
        if external_id is not None:
            record["external_id"] = external_id
        if identity is not None:
            record["identity"] = _identity_key(portal_id, identity)
        while True:
            player_id = self._find_or_make(record, languages)
            self._redis.persist(keys.player(player_id))
            if player := self.file(player_id):
                return player
            if identity is not None:
                _RELEASE(self._redis, [record["identity"]], [player_id])

    def draft_pupil(self, name: str, group: str, group_id: str) -> str:
        """The id of a guest's pupil, who expires unless `keep_drafts` follows."""
        record = {"portal_id": PUBLIC_PORTAL, "name": name, "group": group, "group_id": group_id}
        return self._find_or_make(record, ())

    def keep_drafts(self, group_id: str, player_ids: Collection[str]) -> None:
        listed = self._directory.after(group_id, None, len(player_ids) + 1)
        for player_id in player_ids:
            if player_id not in listed:
                self._redis.persist(keys.player(player_id))
                self.file(player_id)

    def file(self, player_id: str, *former_lists: str) -> Player | None:
        """Make the directory agree with the record, which is returned."""
        player, written = self.get(player_id, fresh=True), set[str]()
        unsettled = {*former_lists, *_lists_of(player)}
        while unsettled:
            lists = _lists_of(player)
            for owner in unsettled:
                write = self._directory.add if owner in lists else self._directory.remove
                write(owner, player_id)
            # If they were moved or erased meanwhile, these writes may have undone that one's.
            player, written = self.get(player_id, fresh=True), written | unsettled
            unsettled = set() if _lists_of(player) == lists else written | _lists_of(player)
        return player

    def issue_token(
        self, player: Player, now: Millis, expires_at: Millis, device: str | None = None
    ) -> str | None:
        """`None` if the player is erased or being erased. `device` is the digest of who asked."""
        token, digest = credentials.issue("token", player.id)
        digest = f"{digest} {device}" if device else digest
        owned = [keys.player(player.id), keys.tokens(player.id)]
        if not _ISSUE_TOKEN(self._redis, owned, [digest, expires_at, now, MAX_TOKENS]):
            return None
        self.note_seen(player, now)
        self._cache.drop(player.id)
        return token

    def note_seen(self, player: Player, now: Millis) -> None:
        if player.portal_id == PUBLIC_PORTAL and now >= player.seen_at + SEEN_EVERY:
            with suppress(*STORE_ERRORS):  # A Redis that takes no writes must still answer reads.
                _UPDATE(self._redis, [keys.player(player.id)], ["seen_at", now])
                self._cache.drop(player.id)

    def rename(self, player_id: str, name: str) -> None:
        _UPDATE(self._redis, [keys.player(player_id)], ["name", name])
        self._cache.drop(player_id)

    def entrant_names(self, tournament_id: str, player_ids: Collection[str]) -> list[str]:
        """The names that these players have in a tournament, as of this instant."""
        pipe = pipeline(self._redis)
        for player_id in player_ids:
            pipe.hmget(keys.player(player_id), _ENTRANT_NAME + tournament_id, "name")
        return [(fixed or own).decode() for fixed, own in pipe.execute() if own]

    def name_entrant(self, tournament_id: str, player_id: str, name: str) -> None:
        _UPDATE(self._redis, [keys.player(player_id)], [_ENTRANT_NAME + tournament_id, name])
        self._cache.drop(player_id)

    def forget_entrant_names(self, tournament_id: str, player_ids: Collection[str]) -> None:
        pipe = pipeline(self._redis)
        for player_id in player_ids:
            pipe.hdel(keys.player(player_id), _ENTRANT_NAME + tournament_id)
        pipe.execute()

    def set_banned(self, player_id: str, banned: bool) -> None:
        _UPDATE(self._redis, [keys.player(player_id)], ["banned", int(banned)])
        self._access_changed(player_id)

    def set_group(self, player: Player, group: str) -> None:
        """An empty text for none."""
        if group_id := group and self._directory.group_id(player.portal_id, group):
            self._directory.add(group_id, player.id)  # After a crash, no list lacks its member.
        fields = ["group_id", group_id, "group", group]
        former_id = (_UPDATE(self._redis, [keys.player(player.id)], fields) or b"").decode()
        self._access_changed(player.id)
        self.file(player.id, *filter(None, (former_id, group_id)))

    def set_staff(self, player_id: str, staff: bool) -> None:
        _UPDATE(self._redis, [keys.player(player_id)], ["staff", int(staff)])
        self._access_changed(player_id)

    def note_class(self, player_id: str, class_id: str) -> None:
        _UPDATE(self._redis, [keys.player(player_id)], [f"{_TEACHES}{class_id}", 1])
        self._cache.drop(player_id)

    def forget_class(self, player_id: str, class_id: str) -> None:
        self._redis.hdel(keys.player(player_id), f"{_TEACHES}{class_id}")
        self._access_changed(player_id)

    def end_streams_if_refused(self, player_ids: Collection[str]) -> None:
        for player_id in player_ids:
            self._access_changed(player_id)

    def mark_leaving(self, player_id: str) -> None:
        _UPDATE(self._redis, [keys.player(player_id)], ["leaving", 1])
        self._cache.drop(player_id)

    def revoke_tokens(self, player_id: str) -> None:
        self._redis.delete(keys.tokens(player_id))
        self._access_changed(player_id)

    def revoke_all_tokens(self, portal_id: str) -> None:
        for player_id in self.ids():
            if self._redis.hget(keys.player(player_id), "portal_id") == portal_id.encode():
                self.revoke_tokens(player_id)

    def erase(self, player_id: str) -> None:
        """The record goes last, so that a retry finds what is left."""
        fields: Any = self._redis.hmget(
            keys.player(player_id), ["identity", "portal_id", "group_id"]
        )
        identity, *lists = (field and field.decode() for field in fields)
        for owner in filter(None, lists):
            self._directory.remove(owner, player_id)
        if identity:  # After an earlier erasure of this player, it may be a new player's.
            _RELEASE(self._redis, [identity], [player_id])
        owned = keys.player, keys.tokens
        self._redis.delete(*(key_of(player_id) for key_of in owned))
        self._access_changed(player_id)

    def _find_or_make(self, record: dict[Any, str], languages: Sequence[str]) -> str:
        """A record is only ever made under a new id, and before its identity leads to it."""
        identity = record.get("identity")
        earlier: Any = identity and self._redis.get(identity)
        if earlier:
            return str(earlier.decode())
        key = keys.player(player_id := new_id())
        if _needs_an_alias(record):
            record = record | {"alias": alias_for(player_id, languages)}
        pipeline(self._redis).hset(key, mapping=record).pexpire(key, _UNCLAIMED_FOR).execute()
        earlier = identity and self._redis.set(identity, player_id, nx=True, get=True)
        if earlier and earlier.decode() != player_id:
            self._redis.delete(key)
            return str(earlier.decode())
        return player_id

    def _access_changed(self, player_id: str) -> None:
        self._cache.drop(player_id)
        publish(self._redis, keys.NOTICES, player_id)

    def _load(self, player_id: str) -> Player | None:
        return next(iter(self.get_many([player_id])), None)


def _player_from(
    player_id: str, stored: Mapping[bytes, bytes], tokens: Sequence[tuple[bytes, float]]
) -> Player:
    record = {field.decode(): value.decode() for field, value in stored.items()}
    if _needs_an_alias(record) and "alias" not in record:
        record["alias"] = alias_for(player_id, ["fr"])  # Stored before guests had one.
    issued = [(member.decode().partition(" "), int(at)) for member, at in tokens]
    return Player(
        player_id,
        record["portal_id"],
        record["name"],
        record.get("external_id"),
        banned=record.get("banned") == "1",
        tokens={digest: expires_at for (digest, _, _), expires_at in issued},
        group=record.get("group") or None,
        group_id=record.get("group_id") or None,
        leaving="leaving" in record,
        seen_at=int(record.get("seen_at", 0)),
        alias=record.get("alias"),
        staff=record.get("staff") == "1",
        class_ids=frozenset(f.removeprefix(_TEACHES) for f in record if f.startswith(_TEACHES)),
        devices={digest: device for (digest, _, device), _ in issued if device},
        entrant_names={
            field.removeprefix(_ENTRANT_NAME): name
            for field, name in record.items()
            if field.startswith(_ENTRANT_NAME)
        },
    )


def _needs_an_alias(record: Mapping[str, str]) -> bool:
    """Pupils meet no stranger, and their teacher answers for their names."""
    return record["portal_id"] == PUBLIC_PORTAL and "group_id" not in record


def _lists_of(player: Player | None) -> set[str]:
    """The owners of the directory's lists in which they belong. Guests are only in a class's."""
    if player is None or player.leaving:
        return set()
    return {player.portal_id, player.group_id or player.portal_id} - {PUBLIC_PORTAL}


def _identity_key(portal_id: str, identity: str) -> str:
    return keys.reservation("identity", f"{portal_id} {identity}")
