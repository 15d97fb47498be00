from flask import Response

from service.api.blueprint import Blueprint
from service.api.call import Call
from service.api.rendering import player_documents, signed_in_document
from service.api.responses import no_content
from service.api.schemas import answers, requests
from service.application.errors import Forbidden
from service.application.people import data, players
from service.game import InvalidSetup
from service.times import DAY, SECOND

routes = Blueprint("players", __name__, description="Guests, and the players of portals.")

_JSON_LINES = "application/jsonl"
_DATA = {
    "description": "The Player, with `type` `player`, then a line for each ended game's Export.",
    "content": {_JSON_LINES: {"schema": {"type": "string", "format": "binary"}}},
}


@routes.operation(
    "POST /v1/players",
    body=requests.NewPlayer,
    answer=answers.PlayerWithToken,
    status=201,
    auth="optional",
)
def create_player(call: Call) -> Response:
    """Get a player and a token

    With no `Authorization`, makes a guest. With a portal key, makes one of the portal's players.
    A `recovery_secret` or `external_id` that is already known gives that player a fresh token.
    A portal's `name` then replaces the old one; a guest keeps theirs.
    A new guest's `alias` is in French or English, by `Accept-Language`.
    """
    signed_in = _guest(call) if call.bearer is None else _portal_player(call)
    return call.answer(signed_in_document(call.rami, signed_in), 201)


@routes.operation(
    "POST /v1/tokens",
    body=requests.NewToken,
    answer=answers.PlayerWithToken,
    status=201,
    auth="none",
    errors=[403, 404, 503],
)
def create_token(call: Call) -> Response:
    """Get a fresh token for a guest who already exists

    It never makes a player, so a guest who was erased stays erased.
    """
    signed_in = players.recover_guest(call.rami, call.body["recovery_secret"])
    return call.answer(signed_in_document(call.rami, signed_in), 201)


@routes.operation("GET /v1/players", query=requests.PlayersQuery, answer=answers.PlayerList)
def list_players(call: Call) -> Response:
    """List your portal's players, or find one by `external_id`

    Staff may too. A teacher gives the `group` of one of their classes.
    """
    found, cursor = players.list_players(call.rami, call.caller, **call.query)
    items = player_documents(call.rami, found, call.caller.portal)
    return call.answer({"items": items, "next_cursor": cursor})


@routes.operation("GET /v1/players/<player_id>", answer=answers.Player)
def get_player(call: Call, player_id: str) -> Response:
    """Get your profile, or that of one of your portal's players or your pupils"""
    player = players.get_player(call.rami, call.caller, player_id)
    return call.answer(player_documents(call.rami, [player], call.caller.portal)[0])


@routes.operation("GET /v1/players/<player_id>/data", doc={"responses": {200: _DATA}})
def get_player_data(call: Call, player_id: str) -> Response:
    """Download all that is held on a player

    For them, their teachers, their portal and its staff. `rami audit` and `rami turns` read it.
    """
    player = players.get_player(call.rami, call.caller, player_id)
    [profile] = player_documents(call.rami, [player], call.caller.portal)
    body = data.get_data(call.rami, call.caller, player, profile)
    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return Response(body, headers=headers, content_type=_JSON_LINES, direct_passthrough=True)


@routes.operation(
    "PATCH /v1/players/<player_id>", body=requests.PlayerChange, answer=answers.Player
)
def change_player(call: Call, player_id: str) -> Response:
    """Rename or ban a player, or move them to a group or a class"""
    player = players.change_player(call.rami, call.caller, player_id, **call.body)
    return call.answer(player_documents(call.rami, [player], call.caller.portal)[0])


@routes.operation("DELETE /v1/players/<player_id>", status=204)
def erase_player(call: Call, player_id: str) -> Response:
    """Erase a player

    By their portal, by a guest of themselves, or by a guest of their pupil. Live seats are
    forfeited, and the name, external id and tokens are deleted. Their games remain, with no name.
    A guest's class is deleted with its last teacher.
    """
    players.erase_player(call.rami, call.caller, player_id)
    return no_content()


@routes.operation("DELETE /v1/players/<player_id>/tokens", status=204)
def revoke_tokens(call: Call, player_id: str) -> Response:
    """Revoke all of a player's tokens

    Their streams and stream tickets end too.
    """
    players.revoke_tokens(call.rami, call.caller, player_id)
    return no_content()


def _guest(call: Call) -> players.SignedIn:
    body = call.body
    _refuse_fields(call, "external_id", "expires_in", "group", reason="This needs a portal key.")
    name, secret = body["name"], body.get("recovery_secret")
    return players.sign_in_guest(call.rami, call.address, name, secret, call.languages)


def _portal_player(call: Call) -> players.SignedIn:
    body = call.body
    if not call.authenticate().is_portal:
        raise Forbidden("Send no Authorization header to make a guest, or send a portal's key.")
    _refuse_fields(call, "recovery_secret", reason="This is for guests. Send `external_id`.")
    seconds = body.get("expires_in", DAY // SECOND)
    return players.sign_in_for_portal(
        call.rami, call.caller, body["name"], body.get("external_id"), body.get("group"), seconds
    )


def _refuse_fields(call: Call, *names: str, reason: str) -> None:
    for name in names:
        if name in call.body:
            raise InvalidSetup(name, reason)
