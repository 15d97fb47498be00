"""Every operation on tournaments, for the tests that hold the API to its spec."""

NEW = {"level": 1, "round_count": 2}


def call_every_tournament_operation(call, portal, lea, tom):
    """`call` checks an answer against the spec."""
    made = call(portal, "createTournament", NEW | {"player_ids": [lea.id]}, status=201)
    here = {"tournament_id": made["id"]}
    call(tom, "joinTournament", {"code": made["invite_code"]})
    call(portal, "startTournament", **here)
    assert call(portal, "nextRound", {"round": 1}, **here)["pairings"][0]["points"]
    call(tom, "leaveTournament", **here)
    call(tom, "enterTournament", **here)
    call(portal, "changeEntrant", {"name": "Tom B.", "resting": True}, player_id=tom.id, **here)
    call(portal, "removeEntrant", player_id=tom.id, status=204, **here)
    call(portal, "finishTournament", **here)
    call(portal, "cancelTournament", tournament_id=portal.post("/v1/tournaments", NEW).ok["id"])
    for name in ("getTournament", "streamTournament", "createTournamentStreamTicket"):
        call(lea, name, **here)
    assert call(lea, "listTournaments")["items"]
    call(portal, "deleteTournament", status=204, **here)


def tournament_for(operation, portal, player, opponent):
    """One on which this operation can succeed for the portal, or for its player."""
    is_organised_by_the_player = operation not in (
        "joinTournament",
        "enterTournament",
        "leaveTournament",
    )
    made = (player if is_organised_by_the_player else portal).post("/v1/tournaments", NEW).ok
    path = f"/v1/tournaments/{made['id']}"
    for entrant in (opponent, portal.player() if is_organised_by_the_player else player):
        assert entrant.post("/v1/tournaments/join", {"code": made["invite_code"]}).ok
    if operation in ("nextRound", "finishTournament"):
        assert portal.post(f"{path}/start").ok
    # Only an ended one keeps no stream waiting.
    if operation in ("streamTournament", "deleteTournament"):
        assert portal.post(f"{path}/cancel").ok
    return made
