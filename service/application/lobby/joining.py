"""Taking a seat: at a table that you can see, or with an invite code."""

from service.application.access import Caller
from service.application.errors import CodeOfATournament, Forbidden, NoSuchGame, NotFound
from service.application.games.attendance import with_attendance
from service.application.games.moves import refuse_in_a_tournament
from service.application.lobby import invites, quotas
from service.application.services import Services
from service.application.tournaments.taking_part import tournament_with_code
from service.eventsourcing.event_store import IdempotencyKey
from service.game import Command, Join
from service.game.setup import StartWhen
from service.game.table import Table


def join_game(
    rami: Services,
    caller: Caller,
    address: str,
    game_id: str,
    start: StartWhen | None,
    key: IdempotencyKey | None,
) -> Table:
    caller = rami.authenticator.afresh(caller)

    def choose(table: Table) -> list[Command]:
        is_public = table.game.options.visibility == "public"
        if is_public and caller.is_neighbour_of(table) and not caller.belongs_at(table):
            caller.require_permission("public_tables")
        caller.require_sight_of(table)
        if not caller.may_see_as_a_player(table):
            raise Forbidden("Teachers and staff may watch this table, but not sit at it.")
        return _take_a_seat(rami, caller, address, table, start)

    return rami.tables.change(game_id, choose, key)


def join_by_invite(
    rami: Services,
    caller: Caller,
    address: str,
    typed: str,
    start: StartWhen | None,
    key: IdempotencyKey | None,
) -> Table:
    caller, code = rami.authenticator.afresh(caller), invites.as_issued(typed)

    def choose(table: Table) -> list[Command]:
        # A try that failed half-way can leave a second code pointing here. Only the log's counts.
        is_invited = caller.is_neighbour_of(table) or caller.belongs_at(table)
        if not is_invited or table.header.invite_code != code:
            raise NoSuchGame
        return _take_a_seat(rami, caller, address, table, start)

    rami.limits.invite_misses.spend(address)
    is_a_miss = False
    try:
        if (game_id := rami.store.invite_codes.find(caller.portal_id, code)) is None:
            raise NoSuchGame
        return rami.tables.change(game_id, choose, key)
    except NoSuchGame:
        # A child types a code without knowing its kind, so a client has to try one route first.
        if tournament_with_code(rami, caller, code):
            raise CodeOfATournament from None
        is_a_miss = True
        raise NotFound("No table has this invite code. Check it, or ask for a new one.") from None
    finally:
        if not is_a_miss:
            rami.limits.invite_misses.refund(address)


def _take_a_seat(
    rami: Services, caller: Caller, address: str, table: Table, start: StartWhen | None
) -> list[Command]:
    player_id, knows_the_check = caller.require_player(), start == "when_ready"
    refuse_in_a_tournament(table)
    if table.game.open_seats and not table.game.result and caller.seat_at(table) is None:
        if table.header.is_made_by_players and not caller.is_neighbour_of(table):
            raise Forbidden("You are no longer in the same group as these players.")
        if not knows_the_check and table.game.has_ready_check and caller.portal.require_ready:
            raise Forbidden('Your portal requires the ready check. Send `"start": "when_ready"`.')
        quotas.refuse_hopping(rami, caller, address, table)
    join = Join(player_id, ready_when_online=not knows_the_check)
    return with_attendance(rami, caller, table, [join])
