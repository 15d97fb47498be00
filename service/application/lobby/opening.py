"""Starting a game's log: the one step that every way of making a table shares."""

import secrets

from msgspec.structs import replace

from service.application.lobby import invites
from service.application.lobby.plans import Plan
from service.application.services import Services
from service.eventsourcing.errors import KeyReused
from service.eventsourcing.event_store import IdempotencyKey
from service.game import Seed
from service.game.seed import SEED_BYTES
from service.game.table import Header, Table
from service.times import DAY


def new_seed() -> Seed:
    return Seed(secrets.token_bytes(SEED_BYTES))


def open_table(
    rami: Services, game_id: str, plan: Plan, header: Header, key: IdempotencyKey | None = None
) -> Table | None:
    """`None`, with nothing changed, if somebody else has made this game first."""
    code = invites.reserve(rami.store, header.portal_id, game_id) if plan.has_open_seats else None
    header = replace(header, invite_code=code)
    if plan.is_for_several_humans:
        rami.store.presence.share_at_once(*plan.player_ids)
    table = rami.tables.create(game_id, header, plan.commands(game_id), key)
    if table is None and code:
        rami.store.invite_codes.release(header.portal_id, code, game_id)
    return table


def for_creation(key: IdempotencyKey | None) -> IdempotencyKey | None:
    """The key as the new log remembers it, so that it stays free for a move in that game."""
    return key and key._replace(scope=f"creation {key.scope}")


def bind_key(rami: Services, key: IdempotencyKey | None, game_id: str) -> str:
    """The game that a key stands for: the given one, unless an earlier try chose another."""
    if key is None:
        return game_id
    value = f"{key.fingerprint} {game_id}"
    return _game_in(rami.store.reservations.reserve("creation", key.scope, value, DAY), key)


def bound_game(rami: Services, key: IdempotencyKey | None) -> str | None:
    reserved = rami.store.reservations.find("creation", key.scope) if key else None
    return _game_in(reserved, key) if key and reserved else None


def unbind_key(rami: Services, key: IdempotencyKey | None, game_id: str) -> None:
    if key:
        rami.store.reservations.release("creation", key.scope, f"{key.fingerprint} {game_id}")


def _game_in(reserved: str, key: IdempotencyKey) -> str:
    fingerprint, game_id = reserved.split()
    if fingerprint != key.fingerprint:
        raise KeyReused
    return game_id
