"""Who is calling, and what is theirs to see and to do."""

from msgspec import Struct
from msgspec.structs import replace

from service.application.errors import Forbidden, NoSuchGame, Unauthenticated
from service.game import NotSeated
from service.game.seating import may_return
from service.game.table import Table
from service.store import Store
from service.store.people import credentials
from service.store.people.credentials import Credential
from service.store.people.players import FindPlayer, Player
from service.store.people.portals import GUESTS, PUBLIC_PORTAL, PUPILS, Permission, Portal
from service.times import Millis


class Device(Struct, frozen=True):
    """A class's tablet. It is no `Caller`, so no use case takes one by mistake."""

    class_id: str
    digest: str


class Caller(Struct, frozen=True):
    portal: Portal
    #: `None` for the portal itself.
    player_id: str | None
    credential: Credential
    expires_at: Millis
    group_id: str | None = None
    #: The classes that they teach. A class has the id of its group.
    class_ids: frozenset[str] = frozenset()
    staff: bool = False
    #: For teachers, who see the games that their pupils have played in other groups too.
    find_player: FindPlayer | None = None

    @property
    def id(self) -> str:
        return self.credential.owner

    @property
    def portal_id(self) -> str:
        return self.portal.id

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

    def require_permission(self, permission: Permission) -> None:
        """A portal's policy binds its players, and not the portal itself."""
        if not self.is_portal and not self.portal.allows(permission):
            who = "class" if self.portal is PUPILS else "portal"
            raise Forbidden(f"Your {who} does not allow this: `{permission}` is off.")

    def teaches(self, group_id: str | None) -> bool:
        return group_id in self.class_ids

    def oversees_group(self, portal_id: str, group_id: str | None) -> bool:
        """As its teacher, or as its portal's staff. It is a right to read, and to nothing else."""
        return portal_id == self.portal.id and (self.staff or self.teaches(group_id))

    def oversees(self, player: Player) -> bool:
        """Teachers do not oversee each other, even if they are in the class's group."""
        is_within_reach = self.oversees_group(player.portal_id, player.group_id)
        return is_within_reach and (self.staff or not player.is_adult)

    def oversees_player_id(self, player_id: str | None) -> bool:
        player = self.find_player(player_id) if self.find_player and player_id else None
        return player is not None and self.oversees(player)

    def is_neighbour_of(self, table: Table) -> bool:
        """Whether the table is in the caller's portal and group."""
        return (table.header.portal_id, table.header.group_id) == (self.portal.id, self.group_id)

    def belongs_at(self, table: Table) -> bool:
        """As its portal, its creator or one of its players, whatever their group."""
        player_id, game = self.player_id, table.game
        return table.header.portal_id == self.portal.id and (
            player_id is None
            or game.seat_of(player_id) is not None
            or player_id == table.header.creator
            or may_return(game, player_id, all_were_named=table.header.invite_code is None)
        )

    def may_see(self, table: Table) -> bool:
        return (
            self.may_see_as_a_player(table)
            or self.oversees_group(table.header.portal_id, table.header.group_id)
            or any(map(self.oversees_player_id, table.player_ids))
        )

    def may_see_as_a_player(self, table: Table) -> bool:
        return self.belongs_at(table) or (
            table.game.options.visibility == "public"
            # A rematch is for its own players. Others may only watch it, once it is dealt.
            and not (table.header.rematch_of and not table.game.round.number)
            and self.is_neighbour_of(table)
            and self.portal.may_public_tables
        )

    def require_sight_of(self, table: Table) -> None:
        if not self.may_see(table):
            raise NoSuchGame

    def seat_at(self, table: Table) -> int | None:
        return table.game.seat_of(self.player_id) if self.player_id else None

    def require_seat_at(self, table: Table) -> int:
        if (seat := self.seat_at(table)) is None:
            self.require_sight_of(table)
            raise NotSeated("You have no seat in this game.")
        return seat


class Authenticator:
    def __init__(self, store: Store, *, guests: bool) -> None:
        self._store = store
        self._guests = guests

    def admit_bearer(self, secret: str, *, auditing: bool = False) -> Caller:
        return self.admit(credentials.parse(secret), auditing=auditing)

    def admit(
        self, credential: Credential | None, *, fresh: bool = False, auditing: bool = False
    ) -> Caller:
        """Check a token or a key. One that the cache does not know may just have been issued.

        An audit key is refused unless `auditing` is set, so no new route is open to it by mistake.
        """
        if credential and credential.kind == "device" and self._find_device(credential):
            raise Forbidden("A device's token only reads its class, and gets its pupils' tokens.")
        caller = credential and self._find(credential, fresh)
        if credential and not caller and not fresh:
            caller = self._find(credential, fresh=True)
        if not caller:
            raise Unauthenticated(
                "Send `Authorization: Bearer` with a valid token or key."
                " This one is missing, unknown, expired or revoked."
            )
        if caller.credential.digest in caller.portal.audit_keys and not auditing:
            raise Forbidden("An audit key reads only exports, checkpoints and bundles.")
        return caller

    def admit_device(self, secret: str) -> Device | None:
        """`None` unless this is the token of a device that is still paired."""
        credential = credentials.parse(secret)
        return self._find_device(credential) if credential and credential.kind == "device" else None

    def afresh(self, caller: Caller) -> Caller:
        """The caller as the store has them now, where a cache could be two seconds behind."""
        return self.admit(caller.credential, fresh=True)

    def _find(self, credential: Credential, fresh: bool) -> Caller | None:
        store, digest = self._store, credential.digest
        if credential.kind == "key":
            portal = store.portals.get(credential.owner, fresh=fresh)
            if not portal or portal.revoked:
                return None
            expires_at = portal.keys.get(digest) or portal.audit_keys.get(digest, 0)
            is_valid = store.clock.now() < expires_at
            return Caller(portal, None, credential, expires_at) if is_valid else None
        player = store.players.get(credential.owner, fresh=fresh)
        if not player or not (portal := self.open_portal(player.portal_id, fresh)):
            return None
        now, expires_at = store.clock.now(), player.tokens.get(digest, 0)
        if now >= expires_at:
            return None
        if player.banned:
            raise Forbidden("This player is banned.")
        caller = Caller(portal, player.id, credential, expires_at, player.group_id)
        if device := player.devices.get(digest):
            return self._as_a_pupil(caller, player, device, fresh)
        store.players.note_seen(player, now)
        return self._as_an_adult(caller, player, fresh) if player.is_adult else caller

    def _as_a_pupil(
        self, caller: Caller, player: Player, device: str, fresh: bool
    ) -> Caller | None:
        """A token that a device got is good while both are in the class."""
        own = self._store.classes.get(player.group_id, fresh=fresh)
        if not own or device not in own.devices or player.is_adult:
            return None
        self._store.classes.note_seen(own, self._store.clock.now())
        return replace(caller, portal=PUPILS) if own.is_a_guests else caller

    def _as_an_adult(self, caller: Caller, player: Player, fresh: bool) -> Caller:
        store = self._store
        found = (store.classes.get(class_id, fresh=fresh) for class_id in player.class_ids)
        taught = [own for own in found if own and player.id in own.teacher_ids]
        for own in taught:
            store.classes.note_seen(own, store.clock.now())
        class_ids, find = frozenset(own.id for own in taught), store.players.get
        return replace(caller, class_ids=class_ids, staff=player.staff, find_player=find)

    def _find_device(self, credential: Credential) -> Device | None:
        own = self._store.classes.get(credential.owner, fresh=True)
        if not own or credential.digest not in own.devices or not self.open_portal(own.portal_id):
            return None
        self._store.classes.note_seen(own, self._store.clock.now())
        return Device(own.id, credential.digest)

    def open_portal(self, portal_id: str, fresh: bool = False) -> Portal | None:
        if portal_id == PUBLIC_PORTAL:
            return GUESTS if self._guests else None
        portal = self._store.portals.get(portal_id, fresh=fresh)
        return portal if portal and not portal.revoked else None
