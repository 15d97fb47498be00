"""Guests and portals' players: signing in, profiles, and a portal's directory."""

from typing import NamedTuple

from service import ids
from service.application.access import Caller
from service.application.actions.recording import record
from service.application.classes import deletion, pupils, roster
from service.application.errors import Forbidden, NotFound
from service.application.people import removal
from service.application.services import Services
from service.application.tournaments.entrants import rename_in_tournaments
from service.store.people.credentials import NEVER
from service.store.people.players import Player
from service.store.people.portals import PUBLIC_PORTAL
from service.times import SECOND, Millis


class SignedIn(NamedTuple):
    player: Player
    token: str
    expires_at: Millis | None


def sign_in_guest(
    rami: Services, address: str, name: str, recovery_secret: str | None, languages: list[str]
) -> SignedIn:
    if signed_in := _recover(rami, recovery_secret):
        return signed_in
    rami.limits.new_guests.spend(address)
    while not signed_in:
        player = rami.store.players.enrol(PUBLIC_PORTAL, name, recovery_secret, None, languages)
        signed_in = _with_token(rami, player)
    return signed_in


def recover_guest(rami: Services, recovery_secret: str) -> SignedIn:
    if signed_in := _recover(rami, recovery_secret):
        return signed_in
    raise NotFound("No guest has this recovery secret. They may have been erased.")


def sign_in_for_portal(
    rami: Services,
    caller: Caller,
    name: str,
    external_id: str | None,
    group: str | None,
    seconds: int,
) -> SignedIn:
    """If the player is erased meanwhile, the sign-in comes after that, and makes a new one."""
    if group:
        known = rami.store.players.find(caller.portal_id, external_id) if external_id else None
        roster.require_room_in_group(rami, caller.portal_id, group, known)
    while True:
        player = rami.store.players.enrol(caller.portal_id, name, external_id, external_id)
        if player.may_sit:
            player = _change_profile(rami, caller, player, name, group)
        if signed_in := _with_token(rami, player, rami.store.clock.now() + seconds * SECOND):
            return signed_in


def get_player(rami: Services, caller: Caller, player_id: str) -> Player:
    """A player's own record, one of the calling portal's players, or a teacher's pupil."""
    if player_id == "me":
        player_id = caller.require_player()
    player = rami.store.players.get(player_id, fresh=True) if ids.is_id(player_id) else None
    if player and caller.id in (player.id, player.portal_id):
        return player
    if player and rami.authenticator.afresh(caller).oversees(player):
        return player
    raise NotFound("There is no such player, or they are not yours to see.")


def list_players(
    rami: Services,
    caller: Caller,
    *,
    external_id: str | None = None,
    group: str | None = None,
    cursor: str | None = None,
    limit: int,
) -> tuple[list[Player], str | None]:
    store, found = rami.store, list[str]()
    if not caller.is_portal:
        caller = rami.authenticator.afresh(caller)
        group_id = store.directory.find_group_id(caller.portal_id, group) if group else None
        if not caller.oversees_group(caller.portal_id, group_id):
            raise Forbidden("Only a portal and its staff can do this, or a teacher with `group`.")
    if external_id is not None:
        found = [known.id] if (known := store.players.find(caller.portal_id, external_id)) else []
    elif group is None:
        store.upgrade.require_finished()
        found = store.directory.after(caller.portal_id, cursor, limit + 1)
    elif group_id := store.directory.find_group_id(caller.portal_id, group):
        found = store.directory.after(group_id, cursor, limit + 1)
    players = (store.players.get(player_id, fresh=True) for player_id in found[:limit])
    matching = [player for player in players if player and group in (None, player.group)]
    if not caller.is_portal:
        matching = [player for player in matching if caller.oversees(player)]
    return matching, found[limit - 1] if len(found) > limit else None


def change_player(
    rami: Services,
    caller: Caller,
    player_id: str,
    *,
    name: str | None = None,
    banned: bool | None = None,
    group: str | None = None,
    staff: bool | None = None,
    class_id: str | None = None,
) -> Player:
    player, caller = _player_to_change(rami, caller, player_id), rami.authenticator.afresh(caller)
    if banned is not None or group is not None or staff is not None:
        caller.require_portal()
    if name is not None and caller.id == player.id:
        caller.require_permission("rename")
    if class_id is not None:
        if caller.id == player.id or not player.is_a_guests_pupil:
            raise Forbidden("Only a guest's pupil is moved this way, and only by their teacher.")
        pupils.move_pupil(rami, caller, player, class_id)
    if not staff:
        roster.require_room_in_group(rami, player.portal_id, group, player)
    if staff is not None and staff != player.staff:
        record(rami, caller, "staff_changed", player_id=player.id)
        rami.store.players.set_staff(player.id, staff)
    if banned not in (None, player.banned):
        record(rami, caller, "banned" if banned else "unbanned", player_id=player.id)
    if banned:
        removal.ban(rami, player.id)
    elif banned is not None:
        rami.store.players.set_banned(player.id, False)
    _change_profile(rami, caller, player, name, group)
    return get_player(rami, caller, player.id)


def erase_player(rami: Services, caller: Caller, player_id: str) -> None:
    player = _player_to_change(rami, caller, player_id)
    if player.portal_id != PUBLIC_PORTAL:
        caller.require_portal()
    elif player.is_a_guests_pupil and caller.id == player.id:
        raise Forbidden("Only their teacher can erase a pupil.")
    record(rami, caller, "erased", player_id=player.id)
    removal.erase(rami, player)
    for class_id in player.class_ids:
        deletion.finish(rami, class_id)


def revoke_tokens(rami: Services, caller: Caller, player_id: str) -> None:
    player = get_player(rami, caller, player_id)
    if caller.id != player.id:
        caller.require_portal()
    record(rami, caller, "signed_out", player_id=player.id)
    rami.store.players.revoke_tokens(player.id)


def _player_to_change(rami: Services, caller: Caller, player_id: str) -> Player:
    """A portal's teachers and staff only read. A guest's pupils have nobody but their teacher."""
    player = get_player(rami, caller, player_id)
    if caller.id != player.id and not player.is_a_guests_pupil:
        caller.require_portal()
    return player


def _change_profile(
    rami: Services, caller: Caller, player: Player, name: str | None, group: str | None
) -> Player:
    players = rami.store.players
    if group is not None and group != (player.group or ""):
        record(rami, caller, "moved", player_id=player.id)
        removal.move_to_group(rami, player, group)
    if name is not None and name != player.name:
        record(rami, caller, "renamed", player_id=player.id)
        players.rename(player.id, name)
        if player.is_a_guests_pupil:
            rename_in_tournaments(rami, caller, player.id, name)
    return players.get(player.id) or player


def _recover(rami: Services, recovery_secret: str | None) -> SignedIn | None:
    """It has no rate limit: a secret is too long to guess, and a whole school is one address."""
    if not rami.settings.guests:
        raise Forbidden("This service takes no guests. Sign in through its portal.")
    player = rami.store.players.find(PUBLIC_PORTAL, recovery_secret) if recovery_secret else None
    return _with_token(rami, player) if player else None


def _with_token(
    rami: Services, player: Player, expires_at: Millis | None = None
) -> SignedIn | None:
    """`None` if the player has just been erased, or was being erased."""
    if player.leaving:
        removal.erase(rami, player)  # Whoever began it may have crashed, so waiting will not do.
        return None
    if player.banned:
        raise Forbidden("This player is banned. Lift the ban first.")
    token = rami.store.players.issue_token(player, rami.store.clock.now(), expires_at or NEVER)
    return SignedIn(player, token, expires_at) if token else None
