import hashlib
from contextlib import suppress

from flask import Response

from service.api.blueprint import Blueprint
from service.api.call import Call
from service.api.rendering import Viewer, current_game_document, game_document
from service.api.responses import no_content
from service.api.schemas import answers, requests
from service.audit.export import make_export
from service.audit.keyring import Keyring
from service.errors import GameNotOver, NoSuchGame
from service.game import InvalidSetup
from service.summaries import summary

routes = Blueprint("games", __name__, description="Reading games, their records and results.")

_ETAG = {"ETag": {"description": "Send it as `If-None-Match`.", "schema": {"type": "string"}}}
_FILE = {"Content-Disposition": {"description": "A file name.", "schema": {"type": "string"}}}


@routes.operation(
    "GET /v1/games/<id:game_id>",
    query=requests.GameQuery,
    answer=answers.Game,
    doc={
        "parameters": ["IfNoneMatch"],
        "responses": {200: {"headers": _ETAG}, 304: {"description": "Unchanged", "headers": _ETAG}},
    },
)
def get_game(call: Call, game_id: str) -> Response:
    """Get a game as you may see it"""
    store, table = call.rami.store, call.visible_table(game_id)
    as_seat, version = call.query.get("as_seat"), table.game.version
    at = call.query.get("at", version)
    if at > version:
        raise InvalidSetup("at", f"The game is only at version {version}.")
    if at < version:
        table = call.rami.tables.load_at(game_id, at)
    viewer = Viewer.of(call.caller, table, as_seat)
    if "at" in call.query:
        response = call.answer(game_document(table, viewer, store.players.get))
    else:
        response = call.answer(current_game_document(store, table, viewer))
    etag = hashlib.sha256(response.get_data()).hexdigest()[:24]
    if call.request.if_none_match.contains_weak(etag):
        response = no_content(304)
    response.set_etag(etag)
    response.headers.update({"Cache-Control": "private, no-cache", "Vary": "Authorization"})
    return response


@routes.operation(
    "GET /v1/games/<id:game_id>/export",
    answer=answers.Export,
    errors=[409],
    doc={"responses": {200: {"headers": _FILE}}},
)
def export_game(call: Call, game_id: str) -> Response:
    """Get the signed record of an ended game

    Anyone can check it offline with `rami audit`.
    """
    table = call.visible_table(game_id)
    if not table.game.result:
        raise GameNotOver("The export shows every card. Ask again once the game has ended.")
    keyring = Keyring.open(call.rami.settings.signing_keys_file)
    entries = call.rami.tables.entries(table)
    response = call.answer(make_export(game_id, table.header.seed, entries, keyring))
    response.headers["Content-Disposition"] = f'attachment; filename="rami-{game_id}.json"'
    return response


@routes.operation("GET /v1/signing-keys", answer=answers.SigningKeys, auth="none", errors=[503])
def list_signing_keys(call: Call) -> Response:
    """Get the public keys that sign exports, as a JWK Set"""
    return call.answer(Keyring.open(call.rami.settings.signing_keys_file).public_jwks())


@routes.operation("GET /v1/results", query=requests.ResultsQuery, answer=answers.ResultList)
def list_results(call: Call) -> Response:
    """Catch up on your portal's ended games

    Each item is the `data` of a `game.ended` webhook. The cursor misses none.
    """
    call.caller.require_portal()
    store, cursor = call.rami.store, int(call.query.get("cursor", 0))
    found = store.results.after(call.caller.portal_id, cursor, call.query["limit"])
    items = []
    for game_id, _ in found:
        with suppress(NoSuchGame):  # A Cluster's failover can lose a log and keep its result.
            items.append(summary(call.rami.tables.load(game_id), store.players.get))
    return call.answer({"items": items, "next_cursor": str(found[-1][1] if found else cursor)})
