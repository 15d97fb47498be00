import re
import time

from flask import Response, url_for
from marshmallow import ValidationError

from service.api import tickets
from service.api.blueprint import Blueprint
from service.api.call import Call
from service.api.examples import stream_example
from service.api.rendering import Viewer, event_document
from service.api.responses import no_content
from service.api.schemas import answers, requests
from service.api.stream import Stream
from service.errors import RateLimited, Unavailable, VersionConflict
from service.following import Follower
from service.tables import Table
from service.times import to_timestamp

routes = Blueprint("events", __name__, description="Following a game as it is played.")

MAX_STREAMS_PER_PLAYER = 100

#: `X-Accel-Buffering` makes nginx pass each event on at once.
_STREAM_HEADERS = {"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"}


@routes.operation(
    "GET /v1/games/<id:game_id>/events",
    query=requests.EventsQuery,
    answer=answers.EventList,
    errors=[409],
)
def list_events(call: Call, game_id: str) -> Response:
    """List a game's events, or wait for the next

    Every viewer gets every event. Cards that you may not see are null until the game has ended.
    With `wait`, the answer comes with the next event, or empty when the time is up.
    `version_conflict` means that you wait beyond the end of the log: fetch the game again.
    """
    after = int(call.query.get("cursor", call.query["after"]))
    table = call.visible_table(game_id)
    viewer = Viewer.of(call.caller, table, call.query.get("as_seat"))
    if call.query["wait"] and table.game.version <= after and not table.game.result:
        table = _wait_for_news(call, game_id, after)
        viewer = Viewer.of(call.caller, table, call.query.get("as_seat"))
    entries = call.rami.tables.entries(table, after, call.query["limit"])
    more = entries and entries[-1].version < table.game.version
    items = [event_document(entry, table, viewer) for entry in entries]
    return call.answer({"items": items, "next_cursor": str(entries[-1].version) if more else None})


@routes.operation(
    "GET /v1/games/<id:game_id>/stream",
    query=requests.StreamQuery,
    auth="optional",
    errors=[409],
    doc={
        "parameters": ["LastEventId"],
        "security": [{"bearer": []}, {"ticket": []}],
        "responses": {
            200: {
                "description": "Server-Sent Events, until the game ends",
                "content": {"text/event-stream": {"example": stream_example()}},
            },
            204: {"description": "The game has ended, and you have all of its events"},
        },
    },
)
def stream_events(call: Call, game_id: str) -> Response:
    """Follow a game as Server-Sent Events

    Each Event is an unnamed message whose id is its version. With `include=game`, a message named
    `game` holds the Game. A comment comes after 15 seconds of silence.

    The stream can close at any time: reconnect with `Last-Event-ID`, and you miss nothing.
    After `ended` it closes, and reconnecting gets 204, which stops an `EventSource`.
    `version_conflict` means that you resume beyond the end of the log: fetch the game again.
    """
    ticket = call.query.get("ticket")
    call.authenticate(None if ticket is None else tickets.redeem(call.rami.store, ticket, game_id))
    after = _last_event_id(call)
    follower = _follow(call, game_id, after)
    if follower.table.game.result and after >= follower.table.game.version:
        follower.close()
        return no_content()
    stream = Stream(call.rami, follower, after, with_game="include" in call.query)
    return Response(
        stream, headers=_STREAM_HEADERS, content_type="text/event-stream", direct_passthrough=True
    )


@routes.operation("POST /v1/games/<id:game_id>/stream-tickets", answer=answers.StreamTicket)
def create_stream_ticket(call: Call, game_id: str) -> Response:
    """Get a stream's address for `EventSource`, which cannot send headers

    The ticket only reads, only this game, and only as you. It ends with the token that got it.
    """
    call.visible_table(game_id)
    ticket, expires_at = tickets.issue(call.rami.store, call.caller, call.bearer or "", game_id)
    url = url_for(".stream_events", game_id=game_id, ticket=ticket)
    return call.answer({"url": url, "expires_at": to_timestamp(expires_at)})


def _follow(call: Call, game_id: str, after: int) -> Follower:
    rami, notices, player_id = call.rami, call.rami.store.notices, call.caller.player_id
    if notices.closed or notices.watching() >= rami.settings.max_streams:
        raise Unavailable("This server has no room for another stream. Try again, or poll.", 5)
    limited = rami.settings.rate_limits and player_id
    if limited and notices.watching(player_id) >= MAX_STREAMS_PER_PLAYER:
        raise RateLimited("You have too many streams open. Close some.", 5)
    follower = Follower(rami.store, rami.tables, rami.gate, call.caller, game_id)
    if after > (game := follower.table.game).version and not game.result:
        follower.close()
        raise VersionConflict(f"The game is only at version {game.version}. Fetch it again.")
    return follower


def _wait_for_news(call: Call, game_id: str, after: int) -> Table:
    follower, until = _follow(call, game_id, after), time.monotonic() + call.query["wait"]
    try:
        while follower.table.game.version <= after and not follower.is_over:
            if (left := until - time.monotonic()) <= 0:
                break
            follower.wait(left)
        return follower.table
    finally:
        follower.close()


def _last_event_id(call: Call) -> int:
    given = call.request.headers.get("Last-Event-ID")
    if given and not re.fullmatch("[0-9]{1,10}", given):
        raise ValidationError("Send the version of the last event that you have.", "Last-Event-ID")
    return int(given or call.query["after"])
