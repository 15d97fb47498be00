"""Portals: the game sites that run Rami for their own users."""

import base64
import secrets
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

import msgspec
from redis import Redis

from service import ids
from service.cache import FreshCache
from service.store import keys
from service.store.client.script import Script
from service.store.client.subscription import publish
from service.store.people import credentials
from service.times import Millis

#: The built-in portal of guests. It has no key and no record.
PUBLIC_PORTAL = "public"

#: A stolen key must be revoked or rotated even while Redis is full.
_SET_FIELDS = Script("set_fields", even_if_full=True)


Permission = Literal[
    "rename", "create_games", "public_tables", "quick_play", "rematch", "create_tournaments"
]


class Portal(msgspec.Struct, frozen=True):
    """Stored as a hash with one JSON value a field, so that changes to two fields never clash."""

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
    require_ready: bool = False
    turn_reminder_seconds: int | None = None
    retention_days: int | None = None
    #: Like `keys`, for the keys that read only exports, checkpoints and bundles.
    audit_keys: Mapping[str, Millis] = {}

    def __repr__(self) -> str:
        return f"<Portal {self.id}>"

    def allows(self, permission: Permission) -> bool:
        return bool(getattr(self, f"may_{permission}"))

    @property
    def revoked(self) -> bool:
        return not self.keys

    def overlap_ends_at(self, now: Millis) -> Millis | None:
        """When the last of the keys that were rotated out stops working, if one still works."""
        return max((at for at in self.keys.values() if now < at < credentials.NEVER), default=None)

    @property
    def takes_webhooks(self) -> bool:
        return self.webhook_url is not None and not self.revoked


#: The policy for guests.
GUESTS = Portal(PUBLIC_PORTAL, "Guests", 0, {}, {}, None, 0, may_create_tournaments=True)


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
        portal = Portal(ids.new_id(), name, now, {}, {}, webhook_url, now)
        self.update(portal.id, **msgspec.structs.asdict(portal))
        if self._redis.hsetnx(keys.PORTAL_NAMES, name, portal.id):
            return self.rotate(portal, now, overlap=0)
        self._redis.delete(keys.portal(portal.id))
        return None

    def rotate(self, portal: Portal, now: Millis, overlap: Millis) -> Issued:
        def winding_down(expiries: Mapping[str, Millis]) -> dict[str, Millis]:
            return {old: min(at, now + overlap) for old, at in expiries.items() if at > now}

        key, digest = credentials.issue("key", portal.id)
        secret = "whsec_" + base64.b64encode(secrets.token_bytes(32)).decode()
        changes = {
            "keys": winding_down(portal.keys) | {digest: credentials.NEVER},
            "audit_keys": winding_down(portal.audit_keys),
            "webhook_secrets": winding_down(portal.webhook_secrets) | {secret: credentials.NEVER},
        }
        self.update(portal.id, **changes)
        rotated = msgspec.structs.replace(portal, **changes)
        return Issued(rotated, {"key": key, "webhook_secret": secret})

    def issue_audit_key(self, portal: Portal) -> str:
        key, digest = credentials.issue("key", portal.id)
        self.update(portal.id, audit_keys={**portal.audit_keys, digest: credentials.NEVER})
        return key

    def revoke(self, portal: Portal) -> None:
        self.update(portal.id, keys={}, audit_keys={}, webhook_secrets={})

    def set_webhook_url(self, portal: Portal, url: str | None, now: Millis) -> None:
        since = portal.webhooks_since if portal.webhook_url else now
        self.update(portal.id, webhook_url=url, webhooks_since=since)

    def update(self, portal_id: str, **changes: object) -> None:
        pairs = [(field.encode(), msgspec.json.encode(value)) for field, value in changes.items()]
        _SET_FIELDS(self._redis, [keys.portal(portal_id)], [x for pair in pairs for x in pair])
        self._cache.drop(portal_id)
        publish(self._redis, keys.NOTICES, portal_id)

    def _load(self, portal_id: str) -> Portal | None:
        stored: Any = self._redis.hgetall(keys.portal(portal_id))
        record = {field.decode(): msgspec.json.decode(value) for field, value in stored.items()}
        return msgspec.convert(record, Portal) if record else None
