from flask import Response

from service import removal
from service.api.blueprint import Blueprint
from service.api.call import Call
from service.api.rendering import player_document
from service.api.responses import no_content
from service.api.schemas import answers, requests
from service.errors import Forbidden
from service.game import InvalidSetup, Millis
from service.store.credentials import NEVER
from service.store.players import Player
from service.store.portals import PUBLIC_PORTAL
from service.times import DAY, SECOND, to_timestamp

routes = Blueprint("players", __name__, description="Guests, and the players of portals.")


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
    """
    players, now = call.rami.store.players, call.rami.store.clock.now()
    player, expires_at = _guest(call) if call.bearer is None else _portal_player(call, now)
    if player.banned:
        raise Forbidden("This player is banned. Lift the ban first.")
    token = players.issue_token(player, now, expires_at)
    expiry = None if expires_at == NEVER else to_timestamp(expires_at)
    return call.answer({**player_document(player), "token": token, "expires_at": expiry}, 201)


@routes.operation("GET /v1/players/<player_id>", answer=answers.Player)
def get_player(call: Call, player_id: str) -> Response:
    """Get your profile, or that of one of your portal's players"""
    return call.answer(player_document(call.rami.gate.player(call.caller, player_id)))


@routes.operation(
    "PATCH /v1/players/<player_id>", body=requests.PlayerChange, answer=answers.Player
)
def change_player(call: Call, player_id: str) -> Response:
    """Rename or ban a player"""
    store, player = call.rami.store, call.rami.gate.player(call.caller, player_id)
    if "banned" in call.body:
        call.caller.require_portal()
        if call.body["banned"]:
            removal.ban(store, call.rami.tables, player.id)
        else:
            store.players.set_banned(player.id, False)
    if "name" in call.body:
        store.players.rename(player.id, call.body["name"])
    return get_player(call, player.id)


@routes.operation("DELETE /v1/players/<player_id>", status=204)
def erase_player(call: Call, player_id: str) -> Response:
    """Erase a player

    By their portal, or by a guest of themselves. Live seats are forfeited, and the name, external
    id and tokens are deleted. Their games remain, with no name.
    """
    player = call.rami.gate.player(call.caller, player_id)
    if player.portal_id != PUBLIC_PORTAL:
        call.caller.require_portal()
    removal.erase(call.rami.store, call.rami.tables, player.id)
    return no_content()


@routes.operation("DELETE /v1/players/<player_id>/tokens", status=204)
def revoke_tokens(call: Call, player_id: str) -> Response:
    """Revoke all of a player's tokens

    Their streams and stream tickets end too.
    """
    call.rami.store.players.revoke_tokens(call.rami.gate.player(call.caller, player_id).id)
    return no_content()


def _guest(call: Call) -> tuple[Player, Millis]:
    if not call.rami.settings.guests:
        raise Forbidden("This service takes no guests. Sign in through its portal.")
    _refuse_fields(call, "external_id", "expires_in", reason="This needs a portal key.")
    call.rami.limits.new_guests.spend(call.address)
    secret = call.body.get("recovery_secret")
    return call.rami.store.players.enrol(PUBLIC_PORTAL, call.body["name"], secret, None), NEVER


def _portal_player(call: Call, now: Millis) -> tuple[Player, Millis]:
    if not call.authenticate().is_portal:
        raise Forbidden("Send no Authorization header to make a guest, or send a portal's key.")
    _refuse_fields(call, "recovery_secret", reason="This is for guests. Send `external_id`.")
    players, name = call.rami.store.players, call.body["name"]
    external_id = call.body.get("external_id")
    player = players.enrol(call.caller.portal_id, name, external_id, external_id)
    if player.name != name and not player.banned:
        players.rename(player.id, name)
        player = call.rami.gate.player(call.caller, player.id)
    return player, now + call.body.get("expires_in", DAY // SECOND) * SECOND


def _refuse_fields(call: Call, *names: str, reason: str) -> None:
    for name in names:
        if name in call.body:
            raise InvalidSetup(name, reason)
