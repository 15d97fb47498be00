"""Quick-play: a seat among strangers, with no table to choose."""

from service import ids
from service.application.access import Caller
from service.application.errors import NoSuchGame
from service.application.games.attendance import with_attendance, without_forsaken
from service.application.lists.queries import list_games
from service.application.lobby import opening, quotas
from service.application.lobby.plans import Plan
from service.application.services import Services
from service.archive.errors import ArchiveUnavailable
from service.eventsourcing.errors import Unavailable, UnreadableLog
from service.eventsourcing.event_store import IdempotencyKey
from service.game import Command, Create, Game, GameOver, Join, Options, TableFull
from service.game.setup import StartWhen
from service.game.table import Header, Table
from service.times import DAY

#: Shorter than the default: whoever waits at a quick-play table is waiting for a stranger.
QUICK_PLAY_READY_SECONDS = 15

_QUICK_PLAY_TRIES = 50
_TABLES_READ = 20
#: The options that make it another game. The rest only set its pace, or how it starts.
_SETTINGS = ("visibility", "points_to_win", "turn_seconds", "declare", "turn_over")


def take_a_quick_seat(
    rami: Services,
    caller: Caller,
    address: str,
    level: int,
    players: int,
    start: StartWhen | None,
    key: IdempotencyKey | None,
) -> Table:
    """Complete a public table, join the one that quick-play is filling, or open the next."""
    caller = rami.authenticator.afresh(caller)
    caller.require_permission("quick_play")
    options = Options("public", start="when_ready", ready_seconds=QUICK_PLAY_READY_SECONDS)
    is_asked = start == "when_ready" or caller.portal.require_ready
    join = Join(caller.require_player(), ready_when_online=not is_asked)
    plan = Plan(Create("", level, players, options), [join])
    pool = f"{caller.group_id or caller.portal_id} {level} {players}"
    plan.check()
    offered = _short_of_one_player(rami, caller, plan.create)
    for _ in range(_QUICK_PLAY_TRIES):
        if offered:
            game_id = offered.pop().id
        else:
            game_id = rami.store.reservations.reserve("quick-play", pool, ids.new_id(), DAY)
        game_id = opening.bind_key(rami, key, game_id)
        try:
            return _join_or_open(rami, caller, address, game_id, plan, opening.for_creation(key))
        except (TableFull, GameOver, UnreadableLog):
            rami.store.reservations.release("quick-play", pool, game_id)
            opening.unbind_key(rami, key, game_id)
    raise Unavailable("Tables are filling too fast. Try again.")


def _short_of_one_player(rami: Services, caller: Caller, wanted: Create) -> list[Table]:
    """Other people's public tables for the same game, newest first.

    Bots never fill such a table, so one with more seats open could keep the player waiting.
    """
    listed, _ = list_games(rami, caller, status="waiting", level=wanted.level, limit=_TABLES_READ)
    alike = [table for table in listed if _is_the_same_game(table.game, wanted)]
    if any(table.header.quick_play and table.game.open_seats for table in alike):
        return []  # The caller may be the one who is waiting there.
    return [
        table
        for table in alike
        if table.header.creator not in (None, caller.player_id)
        and not table.header.rematch_of
        and caller.is_neighbour_of(table)
        and len({*table.player_ids, caller.player_id}) == wanted.players
    ]


def _is_the_same_game(game: Game, wanted: Create) -> bool:
    return len(game.seats) == wanted.players and all(
        getattr(game.options, name) == getattr(wanted.options, name) for name in _SETTINGS
    )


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
