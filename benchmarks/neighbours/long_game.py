"""As long a game as the rules allow, played through the API.

Every round runs to its last turns. Three stalemates in a row would end the game, so in every third
round the players pass the cards of one run to whoever has the fewest points, who calls Rami.
"""

from typing import Any, NamedTuple

from benchmarks.players import Connection, Game
from service.game.rounds import MAX_STALEMATES_IN_A_ROW, MAX_TURNS
from tests.clients import Client

KEY = "once"

_SEATS = 4
_RUN = {"4", "5", "6", "7"}
_OPTIONS = {"points_to_win": 20, "declare": "manual", "turn_seconds": 0}


class LongGame(NamedTuple):
    id: str
    version: int
    #: Of the player who resigned first, near the end, with `KEY` as their `Idempotency-Key`.
    token: str


async def play(client: Client, port: int, events: int) -> LongGame:
    players, connection = [client.player() for _ in range(_SEATS)], await Connection.open(port)
    table = players[0].create(2, players=_SEATS, options=_OPTIONS)
    *_, game = [player.accept(table) for player in players[1:]]
    stalemates = turns = 0

    async def move(name: str, **body: str) -> Any:
        token = players[game["turn"]["seat"]].token
        return await connection.request("POST", f"/v1/games/{game['id']}/{name}", token, body)

    while game["version"] < events:
        game = await move("draw", pile="discard" if game["discard_top"] in _RUN else "stock")
        turns += 1
        collects = stalemates == MAX_STALEMATES_IN_A_ROW - 1 and _has_fewest_points(game)
        wins = collects and turns > MAX_TURNS - _SEATS
        card = min(game["you"]["hand"], key=lambda card: (card in _RUN) == collects)
        game = await move("rami" if wins else "discard", card=card)
        if wins or turns == MAX_TURNS:
            stalemates, turns = 0 if wins else stalemates + 1, 0
    connection.transport.close()
    for player in players[:-1]:
        game = player.move(game, "resign", key=KEY).ok
    return LongGame(game["id"], game["version"], players[0].token)


def _has_fewest_points(game: Game) -> bool:
    points = [seat["points"] for seat in game["seats"]]
    return points.index(min(points)) == game["turn"]["seat"]
