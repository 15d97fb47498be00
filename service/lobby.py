"""Making tables, and getting players to and from their seats."""

import secrets

from service import ids, invites
from service.access import Caller
from service.errors import Forbidden, GameNotOver, KeyReused, NoSuchGame, Unavailable
from service.game import (
    Cancel,
    Create,
    Draft,
    GameOver,
    InvalidSetup,
    Join,
    Leave,
    NotStarted,
    Options,
    Seed,
    TableFull,
    play,
)
from service.game.rounds import first_leader
from service.game.seed import SEED_BYTES
from service.plans import Plan
from service.store import Store
from service.store.codec import Header
from service.store.logs import IdempotencyKey
from service.tables import Table, Tables, no_change
from service.times import DAY

_QUICK_PLAY_TRIES = 50


def rematch_id(game_id: str) -> str:
    """Follows from the old id, so that all who ask for a rematch make the same one."""
    return ids.digest(f"rematch {game_id}")[: ids.ID_LENGTH]


class Lobby:
    def __init__(self, store: Store, tables: Tables) -> None:
        self._store = store
        self._tables = tables

    def create(self, caller: Caller, plan: Plan, key: IdempotencyKey | None) -> Table:
        plan.check()
        gone = self._gone(caller, plan) if caller.is_portal else []
        if gone and not self._is_retry(key):
            raise InvalidSetup("player_ids", f"Unknown or banned: {', '.join(gone)}.")
        game_id = self._reserve(ids.new_id(), key)
        return self._open(caller, game_id, plan, _for_creation(key))

    def join(
        self, caller: Caller, game_id: str, key: IdempotencyKey | None, *, invited: bool = False
    ) -> Table:
        def action(table: Table, draft: Draft) -> None:
            if not invited:
                caller.require_sight_of(table)
            play(draft, Join(caller.require_player()))

        return self._tables.change(game_id, action, key)

    def rematch(self, caller: Caller, game_id: str, key: IdempotencyKey | None) -> Table:
        table = self._tables.load(game_id)
        caller.require_sight_of(table)
        if not caller.is_portal:
            caller.require_seat_at(table)
        old, new_id = table.game, rematch_id(game_id)
        if not old.result:
            raise GameNotOver("Finish this game before the rematch.")
        if not old.round.number:
            raise NotStarted("This game was never dealt. Make a new table.")
        leader = (first_leader(old) + 1) % len(old.seats)
        plan = Plan(
            Create(new_id, old.level.number, len(old.seats), old.options, leader=leader),
            [Join(seat.player_id, seat.difficulty) for seat in old.seats],
        )
        if not self._store.logs.exists(new_id) and self._gone(caller, plan):
            raise Forbidden("One of the players is no longer here. Make a new table.")
        if key:
            self._tables.change(game_id, no_change, key)
        return self._open(caller, new_id, plan, _for_creation(key))

    def quick_play(
        self, caller: Caller, level: int, players: int, key: IdempotencyKey | None
    ) -> Table:
        """Join the table that is filling for this level and size, or open the next."""
        create = Create("", level, players, Options(visibility="public"))
        plan = Plan(create, [Join(caller.require_player())], quick_play=True)
        plan.check()
        queue, reservations = f"{caller.portal_id} {level} {players}", self._store.reservations
        for _ in range(_QUICK_PLAY_TRIES):
            filling = reservations.reserve("quick-play", queue, ids.new_id(), DAY)
            game_id = self._reserve(filling, key)
            try:
                return self._join_or_open(caller, game_id, plan, _for_creation(key))
            except (TableFull, GameOver):
                reservations.release("quick-play", queue, game_id)
                if key:
                    reservations.release("creation", key.scope, f"{key.fingerprint} {game_id}")
        raise Unavailable("Tables are filling too fast. Try again.")

    def _join_or_open(
        self, caller: Caller, game_id: str, plan: Plan, key: IdempotencyKey | None
    ) -> Table:
        def action(table: Table, draft: Draft) -> None:
            if table.game.status == "playing":
                raise TableFull("This table has started.")
            play(draft, Join(caller.player_id))

        try:
            return self._tables.change(game_id, action, key)
        except NoSuchGame:
            # Without the key: if another player opens it first, we have yet to join.
            self._open(caller, game_id, plan, None)
            return self.join(caller, game_id, key)

    def _open(self, caller: Caller, game_id: str, plan: Plan, key: IdempotencyKey | None) -> Table:
        waits = len(plan.joins) < plan.create.players
        header = Header(
            Seed(secrets.token_bytes(SEED_BYTES)),
            caller.portal_id,
            # Strangers meet at a quick-play table, and none of them may cancel it for the rest.
            creator=None if plan.quick_play else caller.player_id,
            reference=plan.reference,
            invite_code=invites.reserve(self._store, caller.portal_id, game_id) if waits else None,
            quick_play=plan.quick_play,
        )
        return self._tables.create(game_id, header, lambda _, draft: plan.play(draft, game_id), key)

    def _reserve(self, game_id: str, key: IdempotencyKey | None) -> str:
        """The game that this key stands for: the given one, unless an earlier try chose another."""
        if key is None:
            return game_id
        value = f"{key.fingerprint} {game_id}"
        reserved = self._store.reservations.reserve("creation", key.scope, value, DAY)
        fingerprint, game_id = reserved.split()
        if fingerprint != key.fingerprint:
            raise KeyReused
        return game_id

    def _is_retry(self, key: IdempotencyKey | None) -> bool:
        if key is None:
            return False
        reserved = self._store.reservations.find("creation", key.scope) or ""
        return reserved.startswith(key.fingerprint)

    def _gone(self, caller: Caller, plan: Plan) -> list[str]:
        """The planned players who are banned, erased or not of this portal."""
        gone = []
        for player_id in (join.player_id for join in plan.joins if join.player_id):
            player = self._store.players.get(player_id, fresh=True)
            if not player or player.banned or player.portal_id != caller.portal_id:
                gone.append(player_id)
        return gone


def leave_seat(table: Table, draft: Draft, seat: int) -> None:
    play(draft, Leave(seat))
    was_creator = table.game.seats[seat].player_id == table.header.creator
    is_empty = len(draft.game.open_seats) == len(draft.game.seats)
    if was_creator or (table.header.quick_play and is_empty):
        play(draft, Cancel())


def _for_creation(key: IdempotencyKey | None) -> IdempotencyKey | None:
    """A key that made a game stays free for a move in it."""
    return key and key._replace(scope=f"creation {key.scope}")
