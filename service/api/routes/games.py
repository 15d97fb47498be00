import hashlib

from flask import Response

from service.api.blueprint import Blueprint
from service.api.call import Call
from service.api.rendering import current_game_document, game_document
from service.api.responses import no_content
from service.api.schemas import answers, requests
from service.application.ageing import deletion
from service.application.games import exports, queries
from service.application.results import queries as results
from service.application.results.summaries import summary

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
    rami, at = call.rami, call.query.get("at")
    table = queries.get_game(rami, call.caller, game_id, at)
    viewer = call.viewer_at(table)
    if at:
        response = call.answer(game_document(table, viewer, rami.store.players.get))
    else:
        response = call.answer(current_game_document(rami, table, viewer))
    etag = hashlib.sha256(response.get_data()).hexdigest()[:24]
    if call.request.if_none_match.contains_weak(etag):
        response = no_content(304)
    response.set_etag(etag)
    response.headers.update({"Cache-Control": "private, no-cache", "Vary": "Authorization"})
    return response


@routes.operation("DELETE /v1/games/<id:game_id>", status=204, errors=[409])
def delete_game(call: Call, game_id: str) -> Response:
    """Delete one of your portal's ended games

    It then answers 404 everywhere, and leaves its players' statistics. Until its result is filed
    and its webhooks are delivered or given up, this answers 409 `game_not_settled`.
    """
    deletion.delete_game(call.rami, call.caller, game_id)
    return no_content()


@routes.operation(
    "GET /v1/games/<id:game_id>/export",
    answer=answers.Export,
    auth="audit",
    errors=[409],
    doc={"responses": {200: {"headers": _FILE}}},
)
def export_game(call: Call, game_id: str) -> Response:
    """Get the signed record of an ended game

    Anyone can check it offline with `rami audit`.
    """
    headers = {
        "Cache-Control": "no-store",
        "Content-Disposition": f'attachment; filename="rami-{game_id}.json"',
    }
    export = exports.export_game(call.rami, call.caller, game_id)
    return Response(export, headers=headers, content_type="application/json")


@routes.operation("GET /v1/signing-keys", answer=answers.SigningKeys, auth="none", errors=[503])
def list_signing_keys(call: Call) -> Response:
    """Get the public keys that sign exports, as a JWK Set"""
    return call.answer(exports.open_keyring(call.rami).public_jwks())


@routes.operation("GET /v1/results", query=requests.ResultsQuery, answer=answers.ResultList)
def list_results(call: Call) -> Response:
    """Catch up on your portal's ended games

    Each item is the `data` of a `game.ended` webhook. The cursor misses none.
    """
    cursor, limit = int(call.query.get("cursor", 0)), call.query["limit"]
    tables, cursor = results.list_results(call.rami, call.caller, cursor, limit)
    store = call.rami.store
    items = [summary(table, store.players.get, store.directory.group_name) for table in tables]
    return call.answer({"items": items, "next_cursor": str(cursor)})
