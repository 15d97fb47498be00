"""Making tables: a new one, or a rematch."""

from service import ids
from service.application.access import Caller
from service.application.errors import Forbidden, GameNotOver
from service.application.games.moves import refuse_in_a_tournament
from service.application.lobby import opening, quotas
from service.application.lobby.plans import Plan
from service.application.services import Services
from service.eventsourcing.event_store import IdempotencyKey
from service.game import Command, InvalidSetup, Join, NotStarted, Ready
from service.game.setup import StartWhen
from service.game.table import Header, Table


def create_game(
    rami: Services,
    caller: Caller,
    address: str,
    plan: Plan,
    reference: str | None,
    key: IdempotencyKey | None,
) -> Table:
    caller = rami.authenticator.afresh(caller)
    plan.check()
    # A retry gets the first answer, whatever has been forbidden or used up since.
    if (game_id := opening.bound_game(rami, key)) and rami.tables.store.exists(game_id):
        return rami.tables.touch(game_id, opening.for_creation(key))
    caller.require_permission("create_games")
    if plan.create.options.visibility == "public":
        caller.require_permission("public_tables")
    if caller.is_portal and (gone := _gone(rami, caller, plan)):
        raise InvalidSetup("player_ids", f"Unknown or banned: {', '.join(gone)}.")
    quotas.spend_table(rami, caller, address, plan)
    game_id, key = opening.bind_key(rami, key, ids.new_id()), opening.for_creation(key)
    header = Header(
        opening.new_seed(),
        caller.portal_id,
        creator=caller.player_id,
        reference=reference,
        group_id=_group_for(rami, caller, plan),
        unlisted=quotas.is_left_off_the_list(rami, caller, plan, game_id),
        named_seats=len(plan.player_ids) if caller.is_portal and plan.has_open_seats else 0,
    )
    table = opening.open_table(rami, game_id, _under_policy(caller, plan), header, key)
    return table or rami.tables.touch(game_id, key)


def rematch_id(game_id: str) -> str:
    """Follows from the old id, so that all who ask for a rematch make the same one."""
    return ids.digest(f"rematch {game_id}")[: ids.ID_LENGTH]


def rematch(
    rami: Services,
    caller: Caller,
    address: str,
    game_id: str,
    start: StartWhen | None,
    key: IdempotencyKey | None,
) -> Table:
    old, new_id = rami.tables.load(game_id), rematch_id(game_id)
    _require_rematchable(caller, old)
    skips_the_check = start is None and _skipped_the_ready_check(caller, old)
    plan = Plan.rematch_of(old.game, always_ready=caller.player_id if skips_the_check else None)
    plan = plan.with_ready_check() if start == "when_ready" else _under_policy(caller, plan)
    if not (caller.is_portal or (caller.portal.may_public_tables and caller.is_neighbour_of(old))):
        plan = plan.with_options(visibility="private")  # Or strangers could take an empty seat.
    is_new = not rami.tables.logs.rematch_exists(game_id, new_id)
    if is_new:
        caller.require_permission("rematch")
        if _gone(rami, caller, plan):
            raise Forbidden("One of the players is no longer here. Make a new table.")
        quotas.spend_table(rami, caller, address, plan)
    if key:
        rami.tables.touch(game_id, key)  # So that the key cannot also make a move in the old game.
    table, key = None, opening.for_creation(key)
    if is_new:
        header = Header(
            opening.new_seed(),
            caller.portal_id,
            creator=caller.player_id,
            group_id=old.header.group_id,
            rematch_of=game_id,
            unlisted=quotas.is_left_off_the_list(rami, caller, plan, new_id),
        )
        table = opening.open_table(rami, new_id, plan, header, key)
    return table or rami.tables.change(
        new_id, lambda new: _accept(rami, caller, new, skips_the_check), key
    )


def _require_rematchable(caller: Caller, old: Table) -> None:
    caller.require_sight_of(old)
    refuse_in_a_tournament(old)
    if not caller.is_portal:
        caller.require_seat_at(old)
    if not old.game.result:
        raise GameNotOver("Finish this game before the rematch.")
    if not old.game.round.number:
        raise NotStarted("This game was never dealt. Make a new table.")


def _skipped_the_ready_check(caller: Caller, old: Table) -> bool:
    """Their client may not know how to say ready, so asking for the rematch says it for them."""
    seat = caller.seat_at(old)
    if seat is None or caller.portal.require_ready:
        return False
    return not old.game.has_ready_check or not old.game.seats[seat].entropy


def _accept(rami: Services, caller: Caller, rematch: Table, skips_the_check: bool) -> list[Command]:
    """Asking takes back a seat that was lost, and says ready for a client that cannot."""
    caller.require_sight_of(rematch)  # It may have started without them.
    game, seat = rematch.game, caller.seat_at(rematch)
    if game.status != "waiting" or caller.is_portal:
        return []
    if seat is None:
        may_sit = game.open_seats and not quotas.has_hopped(rami, caller, rematch)
        return [Join(caller.player_id, ready_when_online=skips_the_check)] if may_sit else []
    needs_it_said = skips_the_check and not game.open_seats and not game.is_ready(seat)
    return [Ready(seat)] if needs_it_said else []


def _under_policy(caller: Caller, plan: Plan) -> Plan:
    is_bound = caller.portal.require_ready and not caller.is_portal
    return plan.with_ready_check() if is_bound and plan.is_for_several_humans else plan


def _group_for(rami: Services, caller: Caller, plan: Plan) -> str | None:
    """A portal's table is in the group of the first player that it names."""
    if not caller.is_portal or not plan.player_ids:
        return caller.group_id
    first = rami.store.players.get(plan.player_ids[0])
    return first.group_id if first else None


def _gone(rami: Services, caller: Caller, plan: Plan) -> list[str]:
    """The planned players who are banned, erased or not of this portal."""
    players = {id: rami.store.players.get(id, fresh=True) for id in plan.player_ids}
    return [
        id
        for id, player in players.items()
        if not (player and player.may_sit and player.portal_id == caller.portal_id)
    ]
