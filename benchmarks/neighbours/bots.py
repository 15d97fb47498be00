"""One owner keeps the worker busy with hard bots. Are another's bot and clock still on time?"""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

from benchmarks.neighbours import site
from benchmarks.neighbours.figures import Figure, p99
from tests.clients import Client

SECONDS = 15
TARGET_MS = 250
_BUSY = {"bot_delay_ms": 0, "points_to_win": 20, "turn_seconds": 1, "first_leader": "random"}


def measure() -> Iterator[Figure]:
    for owner, tables, bots in [("portal", 500, 3), ("guest", 1200, 2)]:
        with site.running() as back_end, ThreadPoolExecutor() as threads:
            client = back_end.api.client
            greedy = back_end.api.portal() if owner == "portal" else client.player()
            for _ in range(tables):
                greedy.create(3, bots=["hard"] * bots, options=_BUSY)
            until = time.monotonic() + SECONDS
            bot = threads.submit(_bot_turns, client.player(), until)
            clock = threads.submit(_timeouts, client.player(), client.player(), until)
            during = f"A {owner}'s {tables:,} tables"
            yield p99(f"{during}: another's easy bot", bot.result(), TARGET_MS)
            yield p99(f"{during}: another's timeouts", clock.result(), TARGET_MS)


def _bot_turns(player: Client, until: float) -> list[float]:
    """From sending a discard to hearing of the bot's turn."""
    waits: list[float] = []
    while time.monotonic() < until:
        game = player.create(2, bots=["easy"], options={"bot_delay_ms": 0, "declare": "manual"})
        while game["turn"] and time.monotonic() < until:
            card = player.move(game, "draw", pile="stock").ok["you"]["drawn"]
            began = time.monotonic()
            game = player.move(game, "discard", card=card).ok
            if game["turn"] and game["turn"]["seat"] == 1:
                player.events(game, f"?after={game['version']}&wait=30")
                waits.append(time.monotonic() - began)
                game = player.game(game)
            time.sleep(0.05)
    return waits


def _timeouts(first: Client, second: Client, until: float) -> list[float]:
    """How long after its deadline each game's first turn timed out."""
    games = []
    while time.monotonic() < until - 5:
        games.append(second.accept(first.create(2, options={"turn_seconds": 1})))
        time.sleep(0.1)
    waits = []
    for game in games:
        events = first.events(game, f"?after={game['version']}&wait=30")
        at = datetime.fromisoformat(events[0]["at"]).timestamp() if events else time.time()
        waits.append(at - datetime.fromisoformat(game["turn"]["deadline"]).timestamp())
    return waits
