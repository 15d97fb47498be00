"""Who may call each operation on one pupil's class, games and data. Nobody else may.

A new operation must be added here before `test_wrong_callers.py` passes.
"""

from typing import NamedTuple

PUPIL = {"pupil"}
PORTAL = {"portal"}
#: A guest's class has no portal and no staff, and its teacher does what the portal would.
OWNERS = {"portal", "guest_teacher"}
IN_CHARGE = OWNERS | {"portals_teacher"}
ADULTS = IN_CHARGE | {"staff"}
READERS = ADULTS | PUPIL
CLASS = {"pupil", "classmate"}


class Attempt(NamedTuple):
    """A request that names something of the pupil's. `{…}` stands for a field of the `World`."""

    operation: str
    allowed: set[str]
    body: dict | None = None
    query: str = ""
    #: Which of the pupil's games is in the path.
    game: str = "live_game"
    #: Those who may see the thing and are not refused outright. They must still change nothing.
    humoured: tuple[str, ...] = ()


ATTEMPTS = [
    Attempt("getClass", ADULTS | {"tablet"}),
    Attempt("getClassProgress", ADULTS),
    Attempt("changeClass", IN_CHARGE, {"name": "Mine"}),
    Attempt("deleteClass", OWNERS),
    Attempt("addPupils", {"guest_teacher"}, {"names": ["Max"]}),
    Attempt("createPupilToken", {"tablet"}),
    Attempt("createClassCode", IN_CHARGE, {"role": "teacher"}),
    Attempt("cutOffDevices", IN_CHARGE),
    Attempt("getPlayer", READERS),
    Attempt("getPlayerStats", READERS),
    Attempt("getPlayerProgress", READERS),
    Attempt("getPlayerData", READERS),
    Attempt("changePlayer", OWNERS, {"name": "Max"}),
    Attempt("changePlayer", PORTAL, {"banned": True}),
    Attempt("changePlayer", PORTAL, {"staff": True}),
    Attempt("changePlayer", PORTAL, {"group": "{other_group}"}),
    Attempt("changePlayer", {"guest_teacher"}, {"class_id": "{class_id}"}),
    Attempt("changePlayer", set(), {"class_id": "{other_class_id}"}),
    Attempt("erasePlayer", OWNERS),
    Attempt("revokeTokens", PORTAL | PUPIL),
    Attempt("listPlayers", ADULTS, query="group={group}"),
    Attempt("listPlayers", {"portal", "staff"}, query="external_id={external_id}"),
    Attempt("listActions", PORTAL, query="player_id={player_id}"),
    Attempt("listGames", READERS, query="player_id={player_id}"),
    Attempt("listGames", ADULTS, query="group={group}"),
    Attempt("getLeaderboard", ADULTS, query="level=1&group={group}"),
    Attempt("createGame", PORTAL, {"level": 1, "player_ids": ["{player_id}"]}),
    Attempt("createClass", PORTAL, {"name": "A", "group": "new", "teacher_ids": ["{player_id}"]}),
    *(
        Attempt(name, READERS, game=game)
        for name in ("getGame", "listEvents", "getPresence", "createStreamTicket")
        for game in ("live_game", "ended_game")
    ),
    *(
        Attempt(name, allowed, query="as_seat=0", game=game)
        for name in ("getGame", "listEvents", "reviewGame")
        for game, allowed in (("live_game", PORTAL), ("ended_game", ADULTS))
    ),
    Attempt("getGame", PORTAL, query="as_seat=0&at=4"),
    Attempt("reviewGame", PUPIL, humoured=("portal",)),
    Attempt("streamEvents", READERS, game="ended_game"),
    Attempt("exportGame", READERS, game="ended_game"),
    Attempt("deleteGame", PORTAL, game="ended_game"),
    Attempt("rematch", PORTAL | PUPIL, game="ended_game"),
    Attempt("declineRematch", PUPIL, game="ended_game"),
    Attempt("draw", PUPIL, {"pile": "stock"}),
    Attempt("discard", PUPIL, {"card": "7"}),
    Attempt("callRami", PUPIL, {"card": "7"}),
    Attempt("askForHint", PUPIL),
    Attempt("resign", PUPIL),
    Attempt("cancelGame", PORTAL),
    Attempt("joinGame", PUPIL, game="waiting_game"),
    Attempt("joinByInvite", CLASS),
    Attempt("leaveGame", PUPIL, game="waiting_game"),
    Attempt("sayReady", PUPIL, game="waiting_game"),
    Attempt("startGame", PORTAL | PUPIL, game="waiting_game"),
    Attempt("createTournament", IN_CHARGE, {"level": 1, "class_id": "{class_id}"}),
    Attempt("createTournament", PORTAL, {"level": 1, "player_ids": ["{player_id}"]}),
    Attempt("listTournaments", ADULTS, query="player_id={player_id}"),
    Attempt("joinTournament", CLASS, {"code": "{tournament_code}"}),
    Attempt("getTournament", ADULTS | CLASS),
    Attempt("streamTournament", ADULTS | CLASS),
    Attempt("createTournamentStreamTicket", ADULTS | CLASS),
    Attempt("enterTournament", CLASS),
    Attempt("leaveTournament", CLASS, humoured=("staff",)),
    Attempt("startTournament", IN_CHARGE),
    Attempt("nextRound", IN_CHARGE, {"round": 1}),
    Attempt("finishTournament", IN_CHARGE),
    Attempt("cancelTournament", IN_CHARGE),
    Attempt("deleteTournament", IN_CHARGE),
    Attempt("changeEntrant", IN_CHARGE, {"name": "Max"}),
    Attempt("removeEntrant", IN_CHARGE),
]

#: The operations that name nothing of anybody else's, with a body. Each is called by everyone, and
#: only the pupil's own people may learn of the pupil from it.
ABOUT_THE_CALLER = {
    **dict.fromkeys(["getHealth", "getReadiness", "getMetrics", "listLevels", "listSigningKeys"]),
    **dict.fromkeys(["listClasses", "listPlayers", "listGames", "listTournaments"]),
    **dict.fromkeys(["getPortal", "listActions", "listResults"]),
    **dict.fromkeys(["getLedgerCheckpoint", "getLedgerBundle"]),
    **dict.fromkeys(["streamMyGames", "createMyStreamTicket"]),
    "changePortal": {},
    "createPlayer": {"name": "Max", "external_id": "{external_id}"},
    "createToken": {"recovery_secret": "s" * 32},
    "joinClass": {"code": "{class_id}"},
    "quickPlay": {"level": 1},
}
