"""A portal's policy: what its players may do, and what is done for them."""

from collections.abc import Mapping
from typing import get_args

from service.application.access import Caller
from service.application.actions.recording import record
from service.application.services import Services
from service.store.people.players import Player
from service.store.people.portals import GUESTS, Permission, Portal

PERMISSIONS: tuple[Permission, ...] = get_args(Permission)


def get_portal(rami: Services, caller: Caller) -> Portal:
    caller.require_portal()
    return rami.authenticator.afresh(caller).portal


def change_portal(
    rami: Services,
    caller: Caller,
    *,
    players_may: Mapping[Permission, bool] | None = None,
    require_ready: bool | None = None,
    turn_reminder_seconds: int | None = None,
    retention_days: int | None = None,
) -> Portal:
    """What is not given stays as it is. 0 clears a number."""
    caller.require_portal()
    changes: dict[str, object] = {f"may_{name}": on for name, on in (players_may or {}).items()}
    if require_ready is not None:
        changes["require_ready"] = require_ready
    if turn_reminder_seconds is not None:
        changes["turn_reminder_seconds"] = turn_reminder_seconds or None
    if retention_days is not None:
        changes["retention_days"] = retention_days or None
    if changes:
        record(rami, caller, "policy_changed")
        rami.store.portals.update(caller.portal_id, **changes)
    return get_portal(rami, caller)


def portal_of(rami: Services, player: Player) -> Portal:
    return rami.store.portals.get(player.portal_id, fresh=True) or GUESTS


def permissions(portal: Portal) -> dict[str, bool]:
    return {permission: portal.allows(permission) for permission in PERMISSIONS}
