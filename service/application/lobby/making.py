"""Making a new table."""

from service import ids
from service.application.access import Caller
from service.application.lobby import opening, quotas
from service.application.lobby.plans import Plan
from service.application.services import Services
from service.eventsourcing.event_store import IdempotencyKey
from service.game import InvalidSetup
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
    if plan.create.practice and plan.is_for_several_humans:
        # The skill and the face-up card give the leader's run away, and `any` their weakness.
        raise InvalidSetup("practice", "Practice is for one player. Give the other seats to bots.")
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
