"""One small API client for tests, over Flask's test client or over real HTTP."""

import json
from typing import Any, NamedTuple

import requests

from service.game import LEVELS, winning_hands


class Answer(NamedTuple):
    status: int
    headers: Any
    text: str

    @property
    def json(self):
        return json.loads(self.text)

    @property
    def ok(self):
        """The body of an answer that must be a success."""
        assert self.status in (200, 201), self.text
        return self.json

    @property
    def error(self):
        assert self.headers["Content-Type"] == "application/problem+json", self.text
        return self.status, self.json["code"]


class Client:
    def __init__(self, send, token=None, id=None, url=None):
        self._send, self.token, self.id, self.url = send, token, id, url

    @classmethod
    def over_http(cls, url):
        def send(method, path, headers, data):
            with requests.Session() as session:
                session.trust_env = False  # Looking for proxies is a good part of a request's cost.
                answer = session.request(method, url + path, headers=headers, data=data, timeout=45)
            return Answer(
                answer.status_code, answer.headers, answer.content.decode(errors="replace")
            )

        return cls(send, url=url)

    @classmethod
    def over_wsgi(cls, app):
        def send(method, path, headers, data):
            with app.test_client().open(path, method=method, headers=headers, data=data) as answer:
                return Answer(
                    answer.status_code, answer.headers, answer.data.decode(errors="replace")
                )

        return cls(send)

    def with_token(self, token, id=None):
        return Client(self._send, token, id, self.url)

    def via(self, other):
        """The same caller, through another client's server."""
        return other.with_token(self.token, self.id)

    @property
    def auth(self):
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    def request(self, method, path, body=None, *, headers=None, key=None):
        """A body of bytes goes as it is; any other as JSON."""
        sent = self.auth | ({"Idempotency-Key": key} if key else {})
        if body is not None:
            sent["Content-Type"] = "application/json"
            body = body if isinstance(body, bytes) else json.dumps(body).encode()
        return self._send(method, path, sent | (headers or {}), body)

    def get(self, path, **options):
        return self.request("GET", path, **options)

    def post(self, path, body=None, **options):
        return self.request("POST", path, body, **options)

    def player(self, name="Léa", **fields):
        """A new guest, or one of this portal's players."""
        made = self.post("/v1/players", {"name": name, **fields}).ok
        return self.with_token(made["token"], made["id"])

    def create(self, level=1, **fields):
        return self.post("/v1/games", {"level": level, **fields}).ok

    def game(self, game, query=""):
        return self.get(f"/v1/games/{game['id']}{query}").ok

    def events(self, game, query=""):
        return self.get(f"/v1/games/{game['id']}/events{query}").ok["items"]

    def move(self, game, name, *, key=None, **body):
        return self.post(f"/v1/games/{game['id']}/{name}", body, key=key)

    def accept(self, game):
        return self.post(f"/v1/invites/{game['invite_code']}/join").ok

    def play_turn(self, game):
        """Finish a turn sensibly. `game` is this player's view of it."""
        while game["turn"] and (game["you"]["can_draw"] or game["you"]["can_discard"]):
            name, body = sensible_move(game)
            game = self.move(game, name, **body).ok
            if name != "draw":
                break
        return game

    def stream(self, game, query="", headers=None):
        url, headers = (
            f"{self.url}/v1/games/{game['id']}/stream{query}",
            self.auth | (headers or {}),
        )
        return Stream(requests.get(url, headers=headers, stream=True, timeout=45))


def sensible_move(game):
    """The route and body of a move that brings the hand nearer to a winning one."""

    def nearness(cards):
        return max(len(winning.intersection(cards)) for winning in winning_hands(level))

    level, hand = LEVELS[game["level"]], game["you"]["hand"]
    if game["you"]["can_draw"]:
        helps = nearness([*hand, game["discard_top"]]) > nearness(hand)
        return "draw", {"pile": "discard" if helps else "stock"}
    card = max(hand, key=lambda card: nearness(set(hand) - {card}))
    return "rami" if nearness(set(hand) - {card}) == level.hand_size else "discard", {"card": card}


def play_to_the_end(game, *players):
    """Play these players' turns, waiting for any others, and return the ended game."""
    by_id = {player.id: player for player in players}
    while (game := players[0].game(game))["status"] != "ended":
        player = game["turn"] and by_id.get(game["seats"][game["turn"]["seat"]]["player_id"])
        if player:
            player.play_turn(player.game(game))
        else:
            assert players[0].events(game, f"?after={game['version']}&wait=30"), "The game is stuck"
    return game


class Stream:
    """Reads Server-Sent Events. Iterating gives `(name, id, data)` until the stream ends."""

    def __init__(self, response):
        self.response, self.status = response, response.status_code
        self._messages = self._read()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.response.close()

    def __iter__(self):
        return self._messages

    def events_up_to(self, version):
        events = []
        for name, _, data in self:
            if name is None:
                events.append(data)
                if data["version"] >= version:
                    break
        return events

    def _read(self):
        unread = b""
        for chunk in self.response.iter_content(None):
            *blocks, unread = (unread + chunk).split(b"\n\n")
            for block in blocks:
                message = dict(line.split(": ", 1) for line in block.decode().split("\n"))
                if "data" in message:
                    yield message.get("event"), message.get("id"), json.loads(message["data"])
