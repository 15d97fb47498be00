import re
from typing import Any

from flask import Response, url_for
from marshmallow import ValidationError

from service.api.blueprint import Blueprint
from service.api.call import Call
from service.api.responses import event_stream, no_content
from service.api.schemas import answers, requests
from service.api.schemas import tournaments as schemas
from service.api.tournament_rendering import tournament_document
from service.api.tournament_stream import TournamentStream
from service.application.ageing import deletion
from service.application.errors import Forbidden
from service.application.tournaments import entrants, organising, queries, taking_part
from service.application.tournaments.following import TournamentFollower
from service.game import Options
from service.tournament.aggregate import TournamentAggregate

routes = Blueprint("tournaments", __name__, description="Swiss tournaments, at tables of two.")

_CHANGES: dict[str, Any] = {"answer": schemas.Tournament, "idempotent": True, "errors": [409]}
_LOCATION = {"Location": {"description": "The tournament's path.", "schema": {"type": "string"}}}


@routes.operation(
    "POST /v1/tournaments",
    body=schemas.NewTournament,
    answer=schemas.Tournament,
    status=201,
    idempotent=True,
    errors=[404],
    doc={"responses": {201: {"headers": _LOCATION}}},
)
def create_tournament(call: Call) -> Response:
    """Make a tournament

    You organise it and do not play. Players join with its `invite_code`, and a portal may also
    name them with `player_ids`. It waits for `start`, for up to a week.
    """
    body = call.body
    if not call.caller.is_portal and (body.get("player_ids") or "reference" in body):
        raise Forbidden("`player_ids` and `reference` need a portal key.")
    aggregate = organising.create_tournament(
        call.rami,
        call.caller,
        call.address,
        level=body["level"],
        round_count=body.get("round_count"),
        options=Options(**{"start": "when_ready", **body.get("options", {})}),
        player_ids=body.get("player_ids", ()),
        class_id=body.get("class_id"),
        reference=body.get("reference"),
        key=call.key,
    )
    response = _answer(call, aggregate, 201)
    response.headers["Location"] = url_for(".get_tournament", tournament_id=aggregate.id)
    return response


@routes.operation(
    "GET /v1/tournaments", query=schemas.TournamentsQuery, answer=schemas.TournamentList
)
def list_tournaments(call: Call) -> Response:
    """List the tournaments that you organise or play in

    Teachers and pupils also see their class's. A portal and its staff see all of the portal's.
    """
    aggregates, cursor = queries.list_tournaments(call.rami, call.caller, **call.query)
    items = [tournament_document(call.rami, call.caller, aggregate) for aggregate in aggregates]
    return call.answer({"items": items, "next_cursor": cursor})


@routes.operation(
    "POST /v1/tournaments/join",
    body=schemas.JoinTournament,
    answer=schemas.Tournament,
    idempotent=True,
    errors=[404, 409],
)
def join_tournament(call: Call) -> Response:
    """Join a tournament with its code

    Joining twice counts once. A latecomer plays from the next round.
    """
    code = call.body["code"]
    aggregate = taking_part.join_tournament(call.rami, call.caller, call.address, code, call.key)
    return _answer(call, aggregate)


@routes.operation("POST /v1/tournaments/<id:tournament_id>/join", **_CHANGES)
def enter_tournament(call: Call, tournament_id: str) -> Response:
    """Join your class's tournament

    It needs no code. Nor does coming back to one that you have left.
    """
    aggregate = taking_part.join_without_a_code(call.rami, call.caller, tournament_id, call.key)
    return _answer(call, aggregate)


@routes.operation("GET /v1/tournaments/<id:tournament_id>", answer=schemas.Tournament)
def get_tournament(call: Call, tournament_id: str) -> Response:
    """Get a tournament, with its pairings and standings"""
    return _answer(call, queries.get_tournament(call.rami, call.caller, tournament_id))


@routes.operation("POST /v1/tournaments/<id:tournament_id>/start", **_CHANGES)
def start_tournament(call: Call, tournament_id: str) -> Response:
    """Start a tournament

    For its organiser or its portal. Each later round follows by itself, once every game is over.
    """
    aggregate = organising.start_tournament(call.rami, call.caller, tournament_id, call.key)
    return _answer(call, aggregate)


@routes.operation(
    "POST /v1/tournaments/<id:tournament_id>/next-round", body=schemas.NextRound, **_CHANGES
)
def next_round(call: Call, tournament_id: str) -> Response:
    """Cut a slow round short, or end a pause

    For the organiser or the portal. The round's games are stopped and scored, and the next round
    follows in a moment. Naming a round that is already over changes nothing.
    """
    round = call.body["round"]
    aggregate = organising.next_round(call.rami, call.caller, tournament_id, round, call.key)
    return _answer(call, aggregate)


@routes.operation("POST /v1/tournaments/<id:tournament_id>/finish", **_CHANGES)
def finish_tournament(call: Call, tournament_id: str) -> Response:
    """Finish a tournament now, on the rounds that are over

    For its organiser or its portal. The open round is dropped, and its games are cancelled.
    """
    aggregate = organising.finish_tournament(call.rami, call.caller, tournament_id, call.key)
    return _answer(call, aggregate)


@routes.operation(
    "PATCH /v1/tournaments/<id:tournament_id>/players/<player_id>",
    body=schemas.EntrantChange,
    answer=schemas.Tournament,
    errors=[409],
)
def change_entrant(call: Call, tournament_id: str, player_id: str) -> Response:
    """Rename or rest an entrant

    For the organiser or the portal. A name can also be changed after the end.
    """
    changed = entrants.change_entrant(call.rami, call.caller, tournament_id, player_id, **call.body)
    return _answer(call, changed)


@routes.operation(
    "DELETE /v1/tournaments/<id:tournament_id>/players/<player_id>", status=204, errors=[409]
)
def remove_entrant(call: Call, tournament_id: str, player_id: str) -> Response:
    """Take an entrant out for good

    For the organiser or the portal. They lose any game that they are in, rank last, and can
    neither see the tournament nor join it again.
    """
    entrants.remove_entrant(call.rami, call.caller, tournament_id, player_id)
    return no_content()


@routes.operation("POST /v1/tournaments/<id:tournament_id>/leave", **_CHANGES)
def leave_tournament(call: Call, tournament_id: str) -> Response:
    """Leave a tournament

    You lose any game that you are in, and keep your points. The code lets you back in.
    """
    aggregate = taking_part.leave_tournament(call.rami, call.caller, tournament_id, call.key)
    return _answer(call, aggregate)


@routes.operation("POST /v1/tournaments/<id:tournament_id>/cancel", **_CHANGES)
def cancel_tournament(call: Call, tournament_id: str) -> Response:
    """Cancel a tournament and its live games

    For its organiser or its portal. The standings stay as they were, with no winner.
    """
    aggregate = organising.cancel_tournament(call.rami, call.caller, tournament_id, call.key)
    return _answer(call, aggregate)


@routes.operation("DELETE /v1/tournaments/<id:tournament_id>", status=204, errors=[409])
def delete_tournament(call: Call, tournament_id: str) -> Response:
    """Delete an ended tournament

    For its organiser or its portal. Its games stay. Until its webhook is delivered or given up,
    this answers 409 `game_not_settled`.
    """
    deletion.delete_tournament(call.rami, call.caller, tournament_id)
    return no_content()


@routes.operation(
    "GET /v1/tournaments/<id:tournament_id>/stream",
    query=requests.TicketQuery,
    auth="optional",
    doc={
        "parameters": ["LastEventId"],
        "security": [{"bearer": []}, {"ticket": []}],
        "responses": {
            200: {
                "description": "Server-Sent Events, until the tournament ends",
                "content": {
                    "text/event-stream": {"example": 'event: tournament\nid: 7\ndata: {"id":…}\n\n'}
                },
            },
            204: {"description": "The tournament has ended, and you have been sent that"},
        },
    },
)
def stream_tournament(call: Call, tournament_id: str) -> Response:
    """Follow a tournament as Server-Sent Events

    A message named `tournament` holds the Tournament, with the latest round's pairings only. Its id
    is the version. Other players' joins and scores are gathered, for up to 30 s in a large field.
    After the end the stream closes, and reconnecting with that `Last-Event-ID` gets 204,
    which stops an `EventSource`.
    """
    caller = call.authenticate_for_stream(tournament_id)
    if not re.fullmatch("[0-9]{0,10}", seen := call.request.headers.get("Last-Event-ID", "")):
        raise ValidationError("Send the id of the last message that you have.", "Last-Event-ID")
    follower = TournamentFollower(call.rami, caller, tournament_id)
    if follower.aggregate.tournament.result and seen == str(follower.aggregate.version):
        follower.close()
        return no_content()
    return event_stream(TournamentStream(call.rami, follower))


@routes.operation(
    "POST /v1/tournaments/<id:tournament_id>/stream-tickets", answer=answers.StreamTicket
)
def create_tournament_stream_ticket(call: Call, tournament_id: str) -> Response:
    """Get the address of a tournament's stream for `EventSource`

    The ticket only reads that stream. It ends with the token that got it.
    """
    queries.get_tournament(call.rami, call.caller, tournament_id)
    return call.answer_ticket(tournament_id, ".stream_tournament", tournament_id=tournament_id)


def _answer(call: Call, aggregate: TournamentAggregate, status: int = 200) -> Response:
    return call.answer(tournament_document(call.rami, call.caller, aggregate), status)
