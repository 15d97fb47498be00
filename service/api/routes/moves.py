from collections.abc import Callable

from flask import Response

from service.api.blueprint import CHANGES_A_GAME, Blueprint
from service.api.call import Call
from service.api.schemas import requests
from service.errors import Forbidden, VersionConflict
from service.game import CallRami, Cancel, Command, Discard, Draft, Draw, Forfeit, Start, play
from service.lobby import leave_seat
from service.tables import Action, Table

routes = Blueprint("moves", __name__, description="Each answers with the game after the move.")


@routes.operation("POST /v1/games/<id:game_id>/draw", body=requests.DrawRequest, **CHANGES_A_GAME)
def draw(call: Call, game_id: str) -> Response:
    """Draw the top card of the stock or of the discard pile"""
    return _move(call, game_id, lambda seat: Draw(seat, call.body["pile"]))


@routes.operation(
    "POST /v1/games/<id:game_id>/discard", body=requests.DiscardRequest, **CHANGES_A_GAME
)
def discard(call: Call, game_id: str) -> Response:
    """Discard a card

    Under `declare: auto`, a discard that leaves a winning hand also lays it down.
    """
    return _move(call, game_id, lambda seat: Discard(seat, call.body["card"]))


@routes.operation(
    "POST /v1/games/<id:game_id>/rami", body=requests.DiscardRequest, **CHANGES_A_GAME
)
def call_rami(call: Call, game_id: str) -> Response:
    """Discard a card and call Rami

    A false call is refused with `not_rami`. Nothing changes, and nobody else learns of it.
    """
    return _move(call, game_id, lambda seat: CallRami(seat, call.body["card"]))


@routes.operation("POST /v1/games/<id:game_id>/resign", body=requests.Change, **CHANGES_A_GAME)
def resign(call: Call, game_id: str) -> Response:
    """Give up your seat, on anyone's turn"""

    def action(table: Table, draft: Draft) -> None:
        play(draft, Forfeit(call.caller.require_seat_at(table)))

    return _change(call, game_id, action)


@routes.operation("POST /v1/games/<id:game_id>/leave", body=requests.Change, **CHANGES_A_GAME)
def leave_game(call: Call, game_id: str) -> Response:
    """Leave a table that is still waiting

    If you made it, it is cancelled.
    """

    def action(table: Table, draft: Draft) -> None:
        leave_seat(table, draft, call.caller.require_seat_at(table))

    return _change(call, game_id, action)


@routes.operation("POST /v1/games/<id:game_id>/start", body=requests.StartRequest, **CHANGES_A_GAME)
def start_game(call: Call, game_id: str) -> Response:
    """Stop waiting, and give the open seats to bots

    For the table's creator or its portal. At a quick-play table, for anyone seated.
    """

    def action(table: Table, draft: Draft) -> None:
        caller, header = call.caller, table.header
        is_host = caller.is_portal or caller.player_id == header.creator
        if not is_host and not (header.quick_play and caller.seat_at(table) is not None):
            raise Forbidden("Only the table's creator can start it.")
        play(draft, Start(call.body.get("fill_with", "normal")))

    return _change(call, game_id, action)


@routes.operation("POST /v1/games/<id:game_id>/cancel", body=requests.Change, **CHANGES_A_GAME)
def cancel_game(call: Call, game_id: str) -> Response:
    """End a game with no winner

    For its portal, at any time.
    """

    def action(table: Table, draft: Draft) -> None:
        call.caller.require_portal()
        play(draft, Cancel())

    return _change(call, game_id, action)


def _move(call: Call, game_id: str, command_for: Callable[[int], Command]) -> Response:
    def action(table: Table, draft: Draft) -> None:
        play(draft, command_for(call.caller.require_seat_at(table)))

    return _change(call, game_id, action)


def _change(call: Call, game_id: str, action: Action) -> Response:
    def checked(table: Table, draft: Draft) -> None:
        call.caller.require_sight_of(table)
        version = table.game.version
        if call.body.get("expected_version", version) != version:
            raise VersionConflict(f"The game is at version {version}. Fetch it, and choose again.")
        action(table, draft)

    return call.answer_game(call.rami.tables.change(game_id, checked, call.key))
