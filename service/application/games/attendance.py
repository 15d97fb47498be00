"""Nobody who has gone is dealt in.

The rules know nothing of connections. So whatever could complete a table first tells them who has
gone and who is back, and a worker does the same for as long as the deal waits for somebody.
"""

from collections.abc import Sequence

from service.application.access import Caller
from service.application.errors import Forbidden
from service.application.services import Services
from service.game import Command, Draft, Game, GameOver, NotePresence, play
from service.game.table import Table
from service.times import SECOND, Millis

#: With longer turns than this, or no clock, players are expected to come and go.
_LONGEST_LIVE_TURN_SECONDS = 300
#: For this long, players may see who is still there for a rematch. An old game must not let one
#: child keep watch on another.
_SHOWN_AFTER_THE_END: Millis = 600 * SECOND


def with_attendance(
    rami: Services, caller: Caller | None, table: Table, commands: Sequence[Command]
) -> list[Command]:
    """The commands, and around them the notes that hold the deal back or let it go ahead."""
    game = table.game
    if game.status != "waiting":
        return [*commands]
    if caller and caller.player_id:
        if _needs_one_group(table) and not caller.is_neighbour_of(table):
            raise Forbidden("You are no longer in the same group as these players.")
        rami.store.presence.share_at_once(caller.player_id)
    away = [seat for seat in game.humans if game.seats[seat].away]
    if not (game.records_presence and (away or _would_deal(game, commands))):
        return [*commands]
    absent = _absent_seats(rami, table)
    commands = [*commands, *(NotePresence(seat, True) for seat in away if seat not in absent)]
    # An absence counts only at the deal, so whoever is waiting for the others may look away.
    if absent and _would_deal(game, commands):
        return [*(NotePresence(seat, False) for seat in absent), *commands]
    return commands


def without_forsaken(rami: Services, caller: Caller, tables: Sequence[Table]) -> list[Table]:
    """Leaves out other people's waiting tables whose players have all gone."""
    waiting = [t for t in tables if t.game.status == "waiting" and not caller.belongs_at(t)]
    online = rami.store.presence.online({id for t in waiting for id in t.player_ids})
    forsaken = {t.id for t in waiting if t.player_ids and online.isdisjoint(t.player_ids)}
    return [table for table in tables if table.id not in forsaken]


def is_left_by_its_creator(rami: Services, table: Table) -> bool:
    """Strangers at a public table have no other way to reach whoever made it."""
    creator, is_public = table.header.creator, table.game.options.visibility == "public"
    return is_public and creator is not None and not rami.store.presence.online([creator])


def seats_online(rami: Services, caller: Caller, table: Table) -> list[bool]:
    """A bot is always there, and an open seat never is."""
    game, now = table.game, rami.store.clock.now()
    if game.result and not caller.is_portal and now > game.updated_at + _SHOWN_AFTER_THE_END:
        raise GameOver("This game ended a while ago, and no longer shows who is online.")
    online = rami.store.presence.online(table.player_ids)
    return [seat.kind == "bot" or seat.player_id in online for seat in game.seats]


def _would_deal(game: Game, commands: Sequence[Command]) -> bool:
    trial = Draft(game, game.updated_at)
    for command in commands:
        play(trial, command)
    return trial.game.status == "playing"


def _needs_one_group(table: Table) -> bool:
    """A rematch seats its players unasked, so a move to another group may have just missed it."""
    return table.game.is_rematch and table.header.is_made_by_players


def _absent_seats(rami: Services, table: Table) -> list[int]:
    game, header = table.game, table.header
    expected = set(table.player_ids)
    if not 0 < game.options.turn_seconds <= _LONGEST_LIVE_TURN_SECONDS:
        expected.clear()
    elif not game.has_ready_check and not game.departed:
        expected -= {seat.player_id for seat in game.seats[: header.named_seats]}
    absent = expected - rami.store.presence.online(expected)
    if _needs_one_group(table):
        # Whoever has been moved or banned since their yes is as good as gone.
        for player_id in table.player_ids:
            player = rami.store.players.get(player_id, fresh=True)
            if not (player and player.may_sit and player.group_id == header.group_id):
                absent.add(player_id)
    return [seat for seat, player_id in game.humans.items() if player_id in absent]
