"""Taking a seat: at a table that you can see, with an invite code, or by quick-play."""

from service import ids
from service.application.access import Caller
from service.application.errors import CodeOfATournament, Forbidden, NoSuchGame, NotFound
from service.application.games.attendance import with_attendance, without_forsaken
from service.application.games.moves import refuse_in_a_tournament
from service.application.lobby import invites, opening, quotas
from service.application.lobby.plans import Plan
from service.application.services import Services
from service.application.tournaments.taking_part import tournament_with_code
from service.archive.errors import ArchiveUnavailable
from service.eventsourcing.errors import Unavailable, UnreadableLog
from service.eventsourcing.event_store import IdempotencyKey
from service.game import Command, Create, GameOver, Join, Options, TableFull
from service.game.setup import StartWhen
from service.game.table import Header, Table
from service.times import DAY

#: Shorter than the default: whoever waits at a quick-play table is waiting for a stranger.
QUICK_PLAY_READY_SECONDS = 15

_QUICK_PLAY_TRIES = 50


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


def quick_play(
    rami: Services,
    caller: Caller,
    address: str,
    level: int,
    players: int,
    start: StartWhen | None,
    key: IdempotencyKey | None,
) -> Table:
    """Join the table that is filling for this level, size and group, or open the next."""
    caller = rami.authenticator.afresh(caller)
    caller.require_permission("quick_play")
    options = Options("public", start="when_ready", ready_seconds=QUICK_PLAY_READY_SECONDS)
    is_asked = start == "when_ready" or caller.portal.require_ready
    join = Join(caller.require_player(), ready_when_online=not is_asked)
    plan = Plan(Create("", level, players, options), [join])
    pool = f"{caller.group_id or caller.portal_id} {level} {players}"
    plan.check()
    for _ in range(_QUICK_PLAY_TRIES):
        filling = rami.store.reservations.reserve("quick-play", pool, ids.new_id(), DAY)
        game_id = opening.bind_key(rami, key, filling)
        try:
            return _join_or_open(rami, caller, address, game_id, plan, opening.for_creation(key))
        except (TableFull, GameOver, UnreadableLog):
            rami.store.reservations.release("quick-play", pool, game_id)
            opening.unbind_key(rami, key, game_id)
    raise Unavailable("Tables are filling too fast. Try again.")


def _join_or_open(
    rami: Services,
    caller: Caller,
    address: str,
    game_id: str,
    plan: Plan,
    key: IdempotencyKey | None,
) -> Table:
    """Either way, the seat and the key are written in one append: a retry finds both or neither."""

    def choose(table: Table) -> list[Command]:
        # A player who keeps joining and leaving is sent to a new table, to spare those at this one.
        if table.game.status == "playing" or quotas.has_hopped(rami, caller, table):
            raise TableFull("This table has started.")
        if not without_forsaken(rami, caller, [table]):
            raise TableFull("Those who were waiting here have gone.")
        return with_attendance(rami, caller, table, plan.joins)

    try:
        return rami.tables.change(game_id, choose, key)
    except (NoSuchGame, ArchiveUnavailable):
        # With no log and no mark in Redis the table is new, whatever has become of the archive.
        if rami.store.tombstones.traces([game_id])[0].fate:
            if key and rami.tables.store.key_use(game_id, key):
                raise  # A retry must not take a second seat.
            raise GameOver("This game has been archived or deleted.") from None
        quotas.spend_table(rami, caller, address, plan)
        # It has no creator: none of the strangers who meet here may cancel it for the rest.
        header = Header(
            opening.new_seed(),
            caller.portal_id,
            quick_play=True,
            group_id=caller.group_id,
            unlisted=quotas.is_left_off_the_list(rami, caller, plan, game_id),
        )
        table = opening.open_table(rami, game_id, plan, header, key)
        return table or rami.tables.change(game_id, choose, key)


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
