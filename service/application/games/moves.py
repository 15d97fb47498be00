"""What can be done at a table. Each use case checks who is asking, and names a command."""

from collections.abc import Callable

from msgspec import Struct

from service.application.access import Caller
from service.application.actions.recording import record
from service.application.errors import Forbidden, VersionConflict
from service.application.games.attendance import is_left_by_its_creator, with_attendance
from service.application.services import Services
from service.eventsourcing.event_store import IdempotencyKey
from service.game import (
    AskForHint,
    CallRami,
    Cancel,
    Card,
    Command,
    Difficulty,
    Discard,
    Draw,
    Forfeit,
    Leave,
    Pile,
    Ready,
    Start,
)
from service.game.seating import may_start
from service.game.table import Table


class Move(Struct, frozen=True):
    """Who asks for a change to which game, and on what conditions."""

    caller: Caller
    game_id: str
    expected_version: int | None = None
    key: IdempotencyKey | None = None


def draw(rami: Services, move: Move, pile: Pile) -> Table:
    return _from_a_seat(rami, move, lambda seat: Draw(seat, pile))


def discard(rami: Services, move: Move, card: Card) -> Table:
    return _from_a_seat(rami, move, lambda seat: Discard(seat, card))


def call_rami(rami: Services, move: Move, card: Card) -> Table:
    return _from_a_seat(rami, move, lambda seat: CallRami(seat, card))


def ask_for_hint(rami: Services, move: Move) -> Table:
    return _from_a_seat(rami, move, AskForHint)


def resign(rami: Services, move: Move) -> Table:
    return _from_a_seat(rami, move, Forfeit)


def leave(rami: Services, move: Move) -> Table:
    return _from_a_seat(rami, move, Leave)


def ready(rami: Services, move: Move, entropy: str | None) -> Table:
    return _from_a_seat(rami, move, lambda seat: Ready(seat, entropy))


def start(rami: Services, move: Move, fill_with: Difficulty) -> Table:
    def command_for(table: Table) -> Command:
        refuse_in_a_tournament(table)
        if move.caller.player_id and not may_start(table.game, move.caller.player_id):
            is_seated = move.caller.seat_at(table) is not None
            if not (is_seated and is_left_by_its_creator(rami, table)):
                raise Forbidden("Only the table's creator can start it.")
        return Start(fill_with)

    return _change(rami, move, command_for)


def cancel(rami: Services, move: Move) -> Table:
    def command_for(table: Table) -> Command:
        move.caller.require_portal()
        return Cancel()

    table = rami.tables.load(move.game_id)
    is_due = not table.game.result and move.expected_version in (None, table.version)
    if is_due and move.caller.is_portal and move.caller.may_see(table):
        record(rami, move.caller, "cancelled", game_id=table.id)
    return _change(rami, move, command_for)


def refuse_in_a_tournament(table: Table) -> None:
    if table.header.tournament_id:
        raise Forbidden("This game belongs to a tournament, which chooses who plays.")


def _from_a_seat(rami: Services, move: Move, command_for: Callable[[int], Command]) -> Table:
    return _change(rami, move, lambda table: command_for(move.caller.require_seat_at(table)))


def _change(rami: Services, move: Move, command_for: Callable[[Table], Command]) -> Table:
    def choose(table: Table) -> list[Command]:
        move.caller.require_sight_of(table)
        if move.expected_version not in (None, table.version):
            raise VersionConflict(
                f"The game is at version {table.version}. Fetch it, and choose again."
            )
        command = command_for(table)
        if isinstance(command, (Ready, Start)):
            return with_attendance(rami, move.caller, table, [command])
        return [command]

    return rami.tables.change(move.game_id, choose, move.key)
