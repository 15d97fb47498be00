"""Players for load: light enough on asyncio that one core of them can keep the server busy."""

import asyncio
import random
import time
from collections.abc import Callable
from typing import Any, Self

import httptools
import msgspec

Game = dict[str, Any]

_MINIMAL = "Prefer: return=minimal\r\n"


class Connection(asyncio.Protocol):
    """One keep-alive connection to loopback. The `on_` methods are the parser's."""

    @classmethod
    async def open(cls, port: int) -> Self:
        return (await asyncio.get_running_loop().create_connection(cls, "127.0.0.1", port))[1]

    def request(
        self,
        method: str,
        path: str,
        token: str,
        body: object = None,
        on_part: Callable[[bytes], None] | None = None,
        headers: str = "",
    ) -> "asyncio.Future[Any]":
        data = b"" if body is None else msgspec.json.encode(body)
        auth = f"Authorization: Bearer {token}\r\n" if token else ""
        head = (
            f"{method} {path} HTTP/1.1\r\nHost: localhost\r\n{auth}{headers}"
            f"Content-Type: application/json\r\nContent-Length: {len(data)}\r\n\r\n"
        )
        self._body, self._on_part = b"", on_part
        self._answer = asyncio.get_running_loop().create_future()
        self.transport.write(head.encode() + data)
        return self._answer

    def connection_made(self, transport: Any) -> None:
        self.transport, self._parser = transport, httptools.HttpResponseParser(self)

    def data_received(self, data: bytes) -> None:
        self._parser.feed_data(data)

    def on_body(self, part: bytes) -> None:
        if self._on_part and self._parser.get_status_code() == 200:
            self._on_part(part)
        else:
            self._body += part

    def on_message_complete(self) -> None:
        if self._answer.cancelled():
            return
        if self._parser.get_status_code() >= 300:
            self._answer.set_exception(RuntimeError(self._body.decode()))
        else:
            self._answer.set_result(self._body and msgspec.json.decode(self._body))


class Player:
    """A guest with two connections: one for moves, and one for the stream of their game."""

    def __init__(self, token: str, calls: Connection, pushes: Connection) -> None:
        self.token, self._calls, self._pushes = token, calls, pushes
        self.view: Game = {}
        self.hand: list[str] = []
        self.pushed_at = 0.0
        self._unread, self._changed = b"", asyncio.Event()

    @classmethod
    async def enrol(cls, port: int) -> Self:
        calls, pushes = await Connection.open(port), await Connection.open(port)
        guest = await calls.request("POST", "/v1/players", "", {"name": "Léa"})
        return cls(guest["token"], calls, pushes)

    def get(self, path: str) -> "asyncio.Future[Any]":
        return self._calls.request("GET", path, self.token)

    def post(self, path: str, body: object = None) -> "asyncio.Future[Any]":
        return self._calls.request("POST", path, self.token, body)

    def move(self, game: Game, name: str, **body: str) -> "asyncio.Future[Game]":
        path = f"/v1/games/{game['id']}/{name}"
        return self.post(path, {**body, "expected_version": game["version"]})

    def follow(self, game: Game) -> "asyncio.Future[Any]":
        """Keeps `view` up to date from the deal on, until the stream ends with the game."""
        self.view = {"id": game["id"], "version": 0}
        path = f"/v1/games/{game['id']}/stream?after={game['version'] - 1}"
        return self._pushes.request("GET", path, self.token, on_part=self._pushed)

    async def sees(self, version: int) -> Game:
        while self.view["version"] < version:
            self._changed.clear()
            await self._changed.wait()
        return self.view

    def close(self) -> None:
        self._calls.transport.close()
        self._pushes.transport.close()

    def _pushed(self, part: bytes) -> None:
        *messages, self._unread = (self._unread + part).split(b"\n\n")
        for message in messages:
            if message.startswith(b"id: "):
                self._apply(msgspec.json.decode(message.partition(b"data: ")[2]))
                self.pushed_at = time.perf_counter()
                self._changed.set()

    def _apply(self, event: dict[str, Any]) -> None:
        """As much of a Game as `greedy_move` needs, from the events alone."""
        view, data, own = self.view, event["data"], self.view.get("you", {})
        view["version"] = event["version"]
        if "next" in data or event["type"] == "ended":
            view["turn"] = data.get("next")
        if event["type"] == "dealt":
            seat, hand = next(pair for pair in enumerate(data["hands"]) if pair[1])
            view |= {"you": {"seat": seat, "hand": hand}, "discard_top": data["face_up"]}
        elif event["type"] == "drew" and data["seat"] == own["seat"]:
            own["hand"].append(data["card"])
        elif event["type"] == "discarded":
            view["discard_top"] = data["card"]
            if data["seat"] == own["seat"]:
                own["hand"].remove(data["card"])


class LeanPlayer(Player):
    """Asks for minimal answers, and keeps one stream open for all of their games."""

    def move(self, game: Game, name: str, **body: str) -> "asyncio.Future[Game]":
        path, sent = f"/v1/games/{game['id']}/{name}", {**body, "expected_version": game["version"]}
        return self._calls.request("POST", path, self.token, sent, None, _MINIMAL)

    def follow(self, game: Game) -> "asyncio.Future[Any]":
        if not self.view:
            self._pushes.request("GET", "/v1/players/me/stream", self.token, on_part=self._pushed)
        if self.view.get("id") != game["id"]:
            self.view = {"id": game["id"], "version": 0}
        return asyncio.ensure_future(asyncio.sleep(0))

    def _pushed(self, part: bytes) -> None:
        *messages, self._unread = (self._unread + part).split(b"\n\n")
        for message in messages:
            if message.startswith(b"event: game"):
                self.view = msgspec.json.decode(message.partition(b"data: ")[2])
                self._changed.set()


async def new_duel(first: Player, second: Player, level: int = 2, **options: object) -> Game:
    table = await first.post("/v1/games", {"level": level, "options": options})
    dealt: Game = await second.post(f"/v1/invites/{table['invite_code']}/join")
    return dealt


def greedy_move(game: Game, hand: list[str]) -> tuple[str, dict[str, str]]:
    """The level 2 policy of `peer/game.js`, so that games are as long on both servers.

    Of equal discards it sheds the oldest, so `hand` keeps the cards in the order that they came.
    """
    held = game["you"]["hand"]
    new = [card for card in held if card not in hand]
    hand[:] = [card for card in hand if card in held] + random.sample(new, len(new))
    if len(held) == 4:
        helps = _run_score([*hand, game["discard_top"]]) > _run_score(hand)
        return "draw", {"pile": "discard" if helps else "stock"}
    card = max(hand, key=lambda card: _run_score([other for other in hand if other != card]))
    return "discard", {"card": card}


def _run_score(cards: list[str]) -> int:
    held = sum(1 << int(card) for card in cards if card != "C")
    masks = (held | 2, held | 4) if "C" in cards else (held,)
    lows = {min(int(card), 28) for card in cards if card != "C"} | {0, 1, 2}
    return max((mask >> low & 15).bit_count() for mask in masks for low in lows)
