"""The back end of one row, and the unrelated table that plays on it."""

import math
import multiprocessing
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from benchmarks import rig
from benchmarks.neighbours.figures import Figure, p99
from tests.clients import Client
from tests.processes import Api, RedisServer, Worker, wait_for

MB = 10**6

_MOVE_EVERY_SECONDS = 0.02
#: Many moves, for a p99 that means something, however short the disturbance.
_FEWEST_MOVES = 100


@contextmanager
def running(*, limits: bool = False) -> Iterator[rig.Rig]:
    """Without `limits`, a caller gets further than the default ones would let them."""
    settings = {"RAMI_RATE_LIMITS": "on" if limits else "off"}
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        with rig.on_server_core():
            options = ("--appendonly", "yes", "--appendfsync", "everysec")
            redis = stack.enter_context(RedisServer(folder, *options))
            api = stack.enter_context(Api(folder, redis.url, **settings))
            worker = stack.enter_context(Worker(folder, redis.url, **settings))
        wait_for(lambda: api.client.get("/readyz").ok["workers"])
        yield rig.Rig(redis, api, worker)


class Bystander:
    """Two guests who make a move every 20 ms, in a process of their own.

    A freeze also counts against each move that it kept from being sent, by as long as that one
    would have waited. A move that fails counts as endless.
    """

    def __init__(self, back_end: rig.Rig) -> None:
        self._pipe, theirs = multiprocessing.Pipe()
        self._process = multiprocessing.get_context("fork").Process(
            target=_play, args=(back_end.api.client, theirs), daemon=True
        )

    def __enter__(self) -> "Bystander":
        self._process.start()
        self._pipe.recv()
        return self

    def __exit__(self, *_: object) -> None:
        self._pipe.send("stop")
        self._waits = self._pipe.recv()
        self._process.join()

    def figure(self, during: str) -> Figure:
        return p99(f"{during}: others' moves", self._waits, at_most_ms=100)


def _play(client: Client, pipe: Any) -> None:
    players = [client.player("Léa"), client.player("Tom")]
    options = {"turn_seconds": 0, "declare": "manual"}

    def deal() -> dict[str, Any]:
        return players[1].accept(players[0].create(2, options=options))

    game, waits = deal(), list[float]()
    pipe.send("seated")
    while not pipe.poll() or len(waits) < _FEWEST_MOVES:
        began, player = time.monotonic(), players[game["turn"]["seat"]]
        if game["turn"]["phase"] == "draw":
            answer = player.move(game, "draw", pile="stock")
        else:
            answer = player.move(game, "discard", card=game["you"]["drawn"])
        took = time.monotonic() - began
        waits.append(took if answer.status == 200 else math.inf)
        held_up = range(1, int(took / _MOVE_EVERY_SECONDS))
        waits += [took - number * _MOVE_EVERY_SECONDS for number in held_up]
        if answer.status == 200:
            game = answer.json if answer.json["turn"] else deal()
        time.sleep(max(0, _MOVE_EVERY_SECONDS - took))
    pipe.send(waits)
