import re

from flask import Response
from marshmallow import ValidationError

from service.api.blueprint import Blueprint
from service.api.call import Call
from service.api.examples import stream_example
from service.api.rendering import event_document, presence_document
from service.api.responses import event_stream, no_content
from service.api.schemas import answers, requests
from service.api.stream import GameStream, PlayerStream
from service.application.games import attendance, queries
from service.application.streams.following import Follower, wait_for_events
from service.application.streams.following_player import PlayerFollower
from service.application.streams.following_presence import PresenceFollower

routes = Blueprint("events", __name__, description="Following games as they are played.")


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
    table = wait_for_events(call.rami, call.caller, game_id, after, call.query["wait"])
    viewer = call.viewer_at(table)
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
    `game` holds the Game. With `include=game,presence`, one named `presence` holds the
    PresenceList, at once and whenever it changes. A comment comes after 15 seconds of silence.

    The stream can close at any time: reconnect with `Last-Event-ID`, and you miss nothing.
    After `ended` it closes, and reconnecting gets 204, which stops an `EventSource`.
    `version_conflict` means that you resume beyond the end of the log: fetch the game again.
    """
    caller, after = call.authenticate_for_stream(game_id), _last_event_id(call)
    included = call.query.get("include", "").split(",")
    follow = PresenceFollower if "presence" in included else Follower
    follower = follow(call.rami, caller, game_id, after)
    if follower.table.game.result and after >= follower.table.version:
        follower.close()
        return no_content()
    return event_stream(GameStream(call.rami, follower, after, with_game="game" in included))


@routes.operation("GET /v1/games/<id:game_id>/presence", answer=answers.PresenceList)
def get_presence(call: Call, game_id: str) -> Response:
    """See which of a game's seats are online

    Ten minutes after the game has ended, its players get `game_over`. Its portal may always ask.
    """
    table = queries.get_game(call.rami, call.caller, game_id)
    return call.answer(presence_document(attendance.seats_online(call.rami, call.caller, table)))


@routes.operation("POST /v1/games/<id:game_id>/stream-tickets", answer=answers.StreamTicket)
def create_stream_ticket(call: Call, game_id: str) -> Response:
    """Get a stream's address for `EventSource`, which cannot send headers

    The ticket only reads, only this game, and only as you. It ends with the token that got it.
    """
    queries.get_game(call.rami, call.caller, game_id)
    return call.answer_ticket(game_id, ".stream_events", game_id=game_id)


@routes.operation(
    "GET /v1/players/me/stream",
    query=requests.TicketQuery,
    auth="optional",
    doc={
        "security": [{"bearer": []}, {"ticket": []}],
        "responses": {
            200: {
                "description": "Server-Sent Events",
                "content": {"text/event-stream": {"example": 'event: game\ndata: {"id":…}\n\n'}},
            }
        },
    },
)
def stream_my_games(call: Call) -> Response:
    """Follow all of your games on one stream

    A message named `game` holds a Game: one for each of your live games at once, and again whenever
    one changes, ends, gets a rematch or newly seats you. One named `synced` says that the live
    games have all been sent. After a break, just connect again, and fetch any game that you knew
    and that has not come by `synced`: it ended meanwhile.
    """
    follower = PlayerFollower(call.rami, call.authenticate_for_stream("me"))
    return event_stream(PlayerStream(call.rami, follower))


@routes.operation("POST /v1/players/me/stream-tickets", answer=answers.StreamTicket)
def create_my_stream_ticket(call: Call) -> Response:
    """Get the address of your own stream for `EventSource`

    The ticket only reads that stream. It ends with the token that got it.
    """
    call.caller.require_player()
    return call.answer_ticket("me", ".stream_my_games")


def _last_event_id(call: Call) -> int:
    given = call.request.headers.get("Last-Event-ID")
    if given and not re.fullmatch("[0-9]{1,10}", given):
        raise ValidationError("Send the version of the last event that you have.", "Last-Event-ID")
    return int(given or call.query["after"])
