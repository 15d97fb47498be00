"""Nobody is dealt in who has gone, whether offline or to play at another table.

The rules know nothing of connections. So whatever could complete a table first tells them who has
gone and who is back, and a worker does the same for as long as the deal waits for somebody.
"""

from collections.abc import Collection, Sequence

from service.application.access import Caller
from service.application.errors import Forbidden
from service.application.lists.live import lists_for, tables_at
from service.application.lists.shelves import Shelf
from service.application.services import Services
from service.game import Command, Draft, Game, GameOver, NotePresence, play
from service.game.table import Table
from service.times import SECOND, Millis

#: With longer turns than this, or no clock, players are expected to come and go.
_LONGEST_LIVE_TURN_SECONDS = 300
#: For this long, players may see who is still there for a rematch. An old game must not let one
#: child keep watch on another.
_SHOWN_AFTER_THE_END: Millis = 600 * SECOND
#: A player may have a hundred games in play. Whichever drew them away is among the newest.
_GAMES_READ_PER_PLAYER = 5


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
    absent = _absent_seats(rami, table, caller.player_id if caller else None)
    commands = [*commands, *(NotePresence(seat, True) for seat in away if seat not in absent)]
    # An absence counts only at the deal, so whoever is waiting for the others may look away.
    if absent and _would_deal(game, commands):
        return [*(NotePresence(seat, False) for seat in absent), *commands]
    return commands


def without_forsaken(rami: Services, caller: Caller, tables: Sequence[Table]) -> list[Table]:
    """Leaves out other people's tables whose players all went away before the deal."""
    undealt = [t for t in tables if not t.game.round.number and not caller.belongs_at(t)]
    whereabouts = _Whereabouts(rami, {id for t in undealt for id in t.player_ids})

    def is_forsaken(game: Game) -> bool:
        is_attended = any(whereabouts.is_at(game, seat) for seat in game.humans)
        return bool(game.result or (game.humans and not is_attended))

    forsaken = {table.id for table in undealt if is_forsaken(table.game)}
    return [table for table in tables if table.id not in forsaken]


def is_left_by_its_creator(rami: Services, table: Table) -> bool:
    """Strangers at a public table have no other way to reach whoever made it."""
    game, creator = table.game, table.header.creator
    if game.options.visibility != "public" or creator is None:
        return False
    seat = game.seat_of(creator)
    return seat is None or not _Whereabouts(rami, [creator]).is_at(game, seat)


def seats_online(rami: Services, caller: Caller, table: Table) -> list[bool]:
    """A bot is always there, and an open seat never is."""
    game, now = table.game, rami.store.clock.now()
    if game.result and not caller.is_portal and now > game.updated_at + _SHOWN_AFTER_THE_END:
        raise GameOver("This game ended a while ago, and no longer shows who is online.")
    online = rami.store.presence.online(table.player_ids)
    return [seat.kind == "bot" or seat.player_id in online for seat in game.seats]


class _Whereabouts:
    """Which of some players are online, and when each last began a game that is on the clock."""

    def __init__(self, rami: Services, player_ids: Collection[str]) -> None:
        self._online = rami.store.presence.online(player_ids)
        self._playing_since: dict[str, Millis] = {}
        lists = lists_for(map(Shelf, self._online), ["playing"])
        newest = rami.store.lists.newest(lists, None, _GAMES_READ_PER_PLAYER * len(self._online))
        for game in (table.game for table in tables_at(rami, newest)):
            if game.turn and _is_on_the_clock(game):
                for id in (id for seat, id in game.humans.items() if not game.seats[seat].out):
                    self._playing_since[id] = max(self._since(id), game.started_at or 0)

    def is_at(self, game: Game, seat: int) -> bool:
        """A player who sat down or said ready while playing elsewhere means to play both."""
        id = game.humans[seat]
        return id in self._online and self._since(id) <= game.seats[seat].heard_at

    def _since(self, player_id: str) -> Millis:
        return self._playing_since.get(player_id, 0)


def _is_on_the_clock(game: Game) -> bool:
    return 0 < game.options.turn_seconds <= _LONGEST_LIVE_TURN_SECONDS


def _would_deal(game: Game, commands: Sequence[Command]) -> bool:
    trial = Draft(game, game.updated_at)
    for command in commands:
        play(trial, command)
    return trial.game.status == "playing"


def _needs_one_group(table: Table) -> bool:
    """A rematch seats its players unasked, so a move to another group may have just missed it."""
    return table.game.is_rematch and table.header.is_made_by_players


def _absent_seats(rami: Services, table: Table, asker: str | None) -> list[int]:
    game, header = table.game, table.header
    expected = set(table.player_ids) - {asker}
    if not _is_on_the_clock(game):
        expected.clear()
    elif not game.has_ready_check and not game.departed:
        expected -= {seat.player_id for seat in game.seats[: header.named_seats]}
    whereabouts = _Whereabouts(rami, expected)
    absent = {
        id for n, id in game.humans.items() if id in expected and not whereabouts.is_at(game, n)
    }
    if _needs_one_group(table):
        # Whoever has been moved or banned since their yes is as good as gone.
        for player_id in table.player_ids:
            player = rami.store.players.get(player_id, fresh=True)
            if not (player and player.may_sit and player.group_id == header.group_id):
                absent.add(player_id)
    return [seat for seat, player_id in game.humans.items() if player_id in absent]
