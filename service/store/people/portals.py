"""Portals: the game sites that run Rami for their own users."""

import base64
import secrets
from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple

import msgspec
from redis import Redis

from service import ids
from service.cache import FreshCache
from service.store import keys
from service.store.client.script import Script
from service.store.client.subscription import publish
from service.store.people import credentials
from service.store.people.credentials import NEVER
from service.times import Millis

#: The built-in portal of guests. It has no key and no record.
PUBLIC_PORTAL = "public"

#: A stolen key must be revoked or rotated even while Redis is full.
_CHANGE = Script("change_portal", even_if_full=True)


Permission = Literal[
    "rename",
    "create_games",
    "public_tables",
    "quick_play",
    "rematch",
    "create_tournaments",
    "leaderboard",
]


class Portal(msgspec.Struct, frozen=True):
    """Stored as a hash with one JSON value a field.

    A default here is what a portal has if the release that stored it had no such field. Changing
    one would change those portals: what a new portal gets instead is in `Portals.create`.
    """

    id: str
    name: str
    created_at: Millis
    #: When each key expires, by its digest.
    keys: Mapping[str, Millis]
    #: When each webhook secret expires. Deliveries are signed with all that are still valid.
    webhook_secrets: Mapping[str, Millis]
    webhook_url: str | None
    #: When it was given a webhook URL. Earlier events are not sent.
    webhooks_since: Millis
    may_rename: bool = True
    may_create_games: bool = True
    may_public_tables: bool = True
    may_quick_play: bool = True
    may_rematch: bool = True
    may_create_tournaments: bool = False
    may_leaderboard: bool = False
    require_ready: bool = False
    turn_reminder_seconds: int | None = None
    retention_days: int | None = None
    #: Like `keys`, for the keys that read only exports, checkpoints and bundles.
    audit_keys: Mapping[str, Millis] = {}
    #: Counts its changes, so that one which was worked out from an older state is not written.
    revision: int = 0

    def __repr__(self) -> str:
        return f"<Portal {self.id}>"

    def allows(self, permission: Permission) -> bool:
        return bool(getattr(self, f"may_{permission}"))

    @property
    def revoked(self) -> bool:
        return not self.keys

    def overlap_ends_at(self, now: Millis) -> Millis | None:
        """When the last of the keys that were rotated out stops working, if one still works."""
        return max((at for at in self.keys.values() if now < at < NEVER), default=None)

    @property
    def takes_webhooks(self) -> bool:
        return self.webhook_url is not None and not self.revoked


#: The policy for guests.
GUESTS = Portal(PUBLIC_PORTAL, "Guests", 0, {}, {}, None, 0, may_create_tournaments=True)
#: The policy for the pupils of a guest's class.
PUPILS = msgspec.structs.replace(GUESTS, may_rename=False, may_create_tournaments=False)


class Issued(NamedTuple):
    portal: Portal
    #: The new `key` and `webhook_secret`.
    secrets: dict[str, str]


class Portals:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._cache: FreshCache[str, Portal] = FreshCache(self._load)

    def get(self, portal_id: str, *, fresh: bool = False) -> Portal | None:
        return self._cache.get(portal_id, fresh=fresh)

    def ids(self) -> list[str]:
        stored: Any = self._redis.hvals(keys.PORTAL_NAMES)
        return [portal_id.decode() for portal_id in stored]

    def all(self) -> list[Portal]:
        found = (self.get(portal_id, fresh=True) for portal_id in self.ids())
        return sorted(filter(None, found), key=lambda portal: portal.created_at)

    def create(self, name: str, webhook_url: str | None, now: Millis) -> Issued | None:
        """`None` if the name is taken."""
        # A name that a child can change is a way to send any text to other children.
        portal = Portal(ids.new_id(), name, now, {}, {}, webhook_url, now, may_rename=False)
        fields = msgspec.structs.asdict(portal)
        del fields["revision"]
        self._write(portal, fields)
        if self._redis.hsetnx(keys.PORTAL_NAMES, name, portal.id):
            return self.rotate(portal, now, overlap=0)
        self._redis.delete(keys.portal(portal.id))
        return None

    def rotate(self, portal: Portal, now: Millis, overlap: Millis) -> Issued | None:
        """`None` if it has been revoked since `portal` was read. That must not be undone."""

        def winding_down(expiries: Mapping[str, Millis]) -> dict[str, Millis]:
            return {old: min(at, now + overlap) for old, at in expiries.items() if at > now}

        def changes(current: Portal) -> dict[str, object]:
            if current.revoked and not portal.revoked:
                return {}
            return {
                "keys": winding_down(current.keys) | {digest: NEVER},
                "audit_keys": winding_down(current.audit_keys),
                "webhook_secrets": winding_down(current.webhook_secrets) | {secret: NEVER},
            }

        key, digest = credentials.issue("key", portal.id)
        secret = "whsec_" + base64.b64encode(secrets.token_bytes(32)).decode()
        rotated = self._change(portal.id, changes)
        return Issued(rotated, {"key": key, "webhook_secret": secret}) if rotated else None

    def issue_audit_key(self, portal: Portal) -> str | None:
        """`None` if it is revoked."""

        def changes(current: Portal) -> dict[str, object]:
            return {} if current.revoked else {"audit_keys": {**current.audit_keys, digest: NEVER}}

        key, digest = credentials.issue("key", portal.id)
        return key if self._change(portal.id, changes) else None

    def revoke(self, portal: Portal) -> None:
        self.update(portal.id, keys={}, audit_keys={}, webhook_secrets={})

    def set_webhook_url(self, portal: Portal, url: str | None, now: Millis) -> None:
        def changes(current: Portal) -> dict[str, object]:
            since = current.webhooks_since if current.webhook_url else now
            return {"webhook_url": url, "webhooks_since": since}

        self._change(portal.id, changes)

    def update(self, portal_id: str, **changes: object) -> None:
        self._change(portal_id, lambda _: changes)

    def _change(
        self, portal_id: str, changes_to: Callable[[Portal], dict[str, object]]
    ) -> Portal | None:
        """Read, decide and write, and again if another wrote first. `None` if nothing changed."""
        while (current := self._load(portal_id)) and (changes := changes_to(current)):
            if self._write(current, changes):
                return msgspec.structs.replace(current, **changes, revision=current.revision + 1)
        return None

    def _write(self, portal: Portal, changes: dict[str, object]) -> bool:
        pairs = [(field.encode(), msgspec.json.encode(value)) for field, value in changes.items()]
        args: list[bytes | int] = [portal.revision, *(part for pair in pairs for part in pair)]
        written = _CHANGE(self._redis, [keys.portal(portal.id)], args)
        self._cache.drop(portal.id)
        publish(self._redis, keys.NOTICES, portal.id)
        return bool(written)

    def _load(self, portal_id: str) -> Portal | None:
        stored: Any = self._redis.hgetall(keys.portal(portal_id))
        record = {field.decode(): msgspec.json.decode(value) for field, value in stored.items()}
        return msgspec.convert(record, Portal) if record else None
