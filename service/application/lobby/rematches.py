"""Playing again: a new table for the same players, dealt once each of them has said yes.

Everybody is seated at once, which is how their streams learn of it. The table has a ready check,
and a seat's `readied` is its player's yes.
"""

from msgspec.structs import replace

from service import ids
from service.application.access import Caller
from service.application.errors import Forbidden, GameNotOver
from service.application.games.attendance import with_attendance
from service.application.games.moves import refuse_in_a_tournament
from service.application.lobby import opening, quotas
from service.application.lobby.plans import Plan
from service.application.services import Services
from service.eventsourcing.event_store import IdempotencyKey
from service.game import Cancel, Command, Create, Join, Leave, NotStarted, Options, Ready
from service.game.rounds import first_leader
from service.game.setup import StartWhen
from service.game.table import Header, Table


def rematch_id(game_id: str) -> str:
    """Follows from the old id, so that all who ask for a rematch make the same one."""
    return ids.digest(f"rematch {game_id}")[: ids.ID_LENGTH]


def ask(
    rami: Services,
    caller: Caller,
    address: str,
    game_id: str,
    start: StartWhen | None,
    key: IdempotencyKey | None,
) -> Table:
    """Open the rematch or accept it. A client that knows the ready check then says ready itself."""
    caller = rami.authenticator.afresh(caller)
    old, new_id = rami.tables.load(game_id), rematch_id(game_id)
    _require_rematchable(caller, old)
    plan = None
    if not rami.tables.logs.rematch_exists(game_id, new_id):
        caller.require_permission("rematch")
        plan = _plan(rami, caller, old, start)
        quotas.spend_table(rami, caller, address, plan)
    if key:
        rami.tables.touch(game_id, key)  # So that the key cannot also make a move in the old game.
    key = opening.for_creation(key)
    if plan:
        header = Header(
            opening.new_seed(),
            caller.portal_id,
            creator=caller.player_id,
            group_id=old.header.group_id if caller.is_portal else caller.group_id,
            rematch_of=game_id,
            unlisted=True,
        )
        if table := opening.open_table(rami, new_id, plan, header, key):
            return table
    return rami.tables.change(new_id, lambda new: _accept(rami, caller, new, start), key)


def _accept(
    rami: Services, caller: Caller, rematch: Table, start: StartWhen | None
) -> list[Command]:
    """Whoever answers late, or changes their mind, gets a seat back if one is still open."""
    caller.require_sight_of(rematch)  # It may have started without them.
    game, seat, commands = rematch.game, caller.seat_at(rematch), list[Command]()
    if game.status != "waiting" or caller.is_portal:
        return []
    if seat is None:
        if not game.open_seats or quotas.has_hopped(rami, caller, rematch):
            return []
        commands.append(Join(caller.player_id, seat=(seat := game.open_seats[0])))
    if start != "when_ready" and (game.is_rematch or len(game.open_seats) == len(commands)):
        commands.append(Ready(seat))
    return with_attendance(rami, caller, rematch, commands)


def decline(rami: Services, caller: Caller, game_id: str) -> None:
    """Say no, or take back a yes. It does nothing if there is no rematch to say no to."""
    player_id, new_id = caller.require_player(), rematch_id(game_id)
    caller.require_seat_at(rami.tables.load(game_id))

    def choose(rematch: Table) -> list[Command]:
        game, seat = rematch.game, caller.seat_at(rematch)
        if game.result:
            return []
        if seat is not None:
            return [Leave(seat)]
        is_awaited = game.status == "waiting" and player_id in game.missed_the_check
        return [Cancel()] if is_awaited and len(game.humans) < 2 else []

    if rami.tables.logs.rematch_exists(game_id, new_id):
        rami.tables.change(new_id, choose)


def _require_rematchable(caller: Caller, old: Table) -> None:
    caller.require_sight_of(old)
    refuse_in_a_tournament(old)
    if not caller.is_portal:
        caller.require_seat_at(old)
    if not old.game.result:
        raise GameNotOver("Finish this game before the rematch.")
    if not old.game.round.number:
        raise NotStarted("This game was never dealt. Make a new table.")


def _plan(rami: Services, caller: Caller, old: Table, start: StartWhen | None) -> Plan:
    """The seats of those who may still play together, the same options, and the next leader."""
    game = old.game
    kept = [n for n, seat in enumerate(game.seats) if _may_stay(rami, caller, seat.player_id)]
    if len(kept) < game.level.min_players:
        raise Forbidden("The other players are no longer here. Make a new table.")
    joins = [Join(game.seats[n].player_id, game.seats[n].difficulty) for n in kept]
    leader = sum(n <= first_leader(game) for n in kept) % len(kept)
    options = game.options
    if not (caller.is_portal or caller.portal.may_public_tables):
        options = replace(options, visibility="private")
    level, practice = game.level.number, game.practice
    plan = Plan(Create("", level, len(kept), options, leader=leader, practice=practice), joins)
    if start == "when_ready" or (plan.is_for_several_humans and not caller.is_portal):
        # Quick-play's short check is for players who are waiting, not for those reading a result.
        seconds = max(options.ready_seconds, Options().ready_seconds)
        plan = plan.with_options(start="when_ready", ready_seconds=seconds)
    has_check = plan.create.options.start == "when_ready"
    if has_check and start != "when_ready" and (seat := caller.seat_at(old)) is not None:
        plan = plan._replace(then=[Ready(kept.index(seat))])
    return plan


def _may_stay(rami: Services, caller: Caller, player_id: str | None) -> bool:
    """Not once banned or erased. Only a portal seats the players of different groups together."""
    if player_id in (None, caller.player_id):
        return True
    player = rami.store.players.get(player_id or "", fresh=True)
    if not player or not player.may_sit:
        return False
    return caller.is_portal or player.group_id == caller.group_id
