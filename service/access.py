"""Who is calling, and which games and players are theirs to see."""

from typing import NamedTuple

from service import ids
from service.errors import Forbidden, NoSuchGame, NotFound, Unauthenticated
from service.game import Millis, NotSeated
from service.store import Store
from service.store.credentials import Credential
from service.store.players import Player
from service.store.portals import PUBLIC_PORTAL
from service.tables import Table


class Caller(NamedTuple):
    portal_id: str
    #: `None` for the portal itself.
    player_id: str | None
    credential: Credential
    expires_at: Millis

    @property
    def id(self) -> str:
        return self.credential.owner

    @property
    def is_portal(self) -> bool:
        return self.player_id is None

    def require_player(self) -> str:
        if self.player_id is None:
            raise Forbidden("Only a player can do this. Send a player's token.")
        return self.player_id

    def require_portal(self) -> None:
        if self.player_id is not None:
            raise Forbidden("Only a portal can do this. Send the portal's key.")

    def may_see(self, table: Table) -> bool:
        return table.header.portal_id == self.portal_id and (
            self.player_id is None
            or self.player_id == table.header.creator
            or table.game.options.visibility == "public"
            or table.game.seat_of(self.player_id) is not None
        )

    def require_sight_of(self, table: Table) -> None:
        if not self.may_see(table):
            raise NoSuchGame

    def seat_at(self, table: Table) -> int | None:
        return table.game.seat_of(self.player_id) if self.player_id else None

    def require_seat_at(self, table: Table) -> int:
        self.require_sight_of(table)
        if (seat := self.seat_at(table)) is None:
            raise NotSeated("You have no seat in this game.")
        return seat


class Gate:
    def __init__(self, store: Store, *, guests: bool) -> None:
        self._store = store
        self._guests = guests

    def admit(self, credential: Credential | None, *, fresh: bool = False) -> Caller:
        """Check a token or a key. One that the cache does not know may just have been issued."""
        caller = credential and self._find(credential, fresh)
        if credential and not caller and not fresh:
            caller = self._find(credential, fresh=True)
        if not caller:
            raise Unauthenticated(
                "Send `Authorization: Bearer` with a valid token or key."
                " This one is missing, unknown, expired or revoked."
            )
        return caller

    def player(self, caller: Caller, player_id: str) -> Player:
        """A player's own record, or one of the calling portal's players."""
        if player_id == "me":
            player_id = caller.require_player()
        player = self._store.players.get(player_id, fresh=True) if ids.is_id(player_id) else None
        if not player or caller.id not in (player.id, player.portal_id):
            raise NotFound("There is no such player, or they are not yours to see.")
        return player

    def _find(self, credential: Credential, fresh: bool) -> Caller | None:
        if credential.kind == "key":
            portal = self._store.portals.get(credential.owner, fresh=fresh)
            if not portal:
                return None
            expires_at = portal.keys.get(credential.digest, 0)
            return self._unless_expired(Caller(portal.id, None, credential, expires_at))
        player = self._store.players.get(credential.owner, fresh=fresh)
        if not player or not self._is_open(player.portal_id, fresh):
            return None
        expires_at = player.tokens.get(credential.digest, 0)
        caller = self._unless_expired(Caller(player.portal_id, player.id, credential, expires_at))
        if caller and player.banned:
            raise Forbidden("This player is banned.")
        return caller

    def _is_open(self, portal_id: str, fresh: bool) -> bool:
        if portal_id == PUBLIC_PORTAL:
            return self._guests
        portal = self._store.portals.get(portal_id, fresh=fresh)
        return portal is not None and not portal.revoked

    def _unless_expired(self, caller: Caller) -> Caller | None:
        return caller if self._store.clock.now() < caller.expires_at else None
