"""Does a move cost more late in a long game, or a move or a list more with many games stored?

    python -m benchmarks.growth [--games 100000]

Each pair is timed in alternation, so that noise falls on both alike.
"""

import asyncio
import time
from collections.abc import AsyncIterator
from statistics import median

import click
import uvloop

from benchmarks import rig
from benchmarks.players import Game, Player, greedy_move, new_duel
from service.game import LEVELS, winning_layout

SAMPLES = 1000
CROWD = 20

Timings = AsyncIterator[float]


async def moves(port: int, versions: range) -> Timings:
    """Times of moves at these versions, in one long game after another."""
    players = [await Player.enrol(port), await Player.enrol(port)]
    while True:
        # Winning hands are called only every so often, so that the game lasts.
        game = await new_duel(players[0], players[1], points_to_win=20, declare="manual")
        while game["turn"] and game["version"] < versions.stop:
            player = players[game["turn"]["seat"]]
            game = await player.get(f"/v1/games/{game['id']}")
            name, body = greedy_move(game, player.hand)
            if name == "discard" and game["turn"]["number"] > 150 and _wins(game, body["card"]):
                name = "rami"
            began, version = time.perf_counter(), game["version"]
            game = await player.move(game, name, **body)
            if version in versions:
                yield time.perf_counter() - began


async def lists(port: int) -> Timings:
    player = await Player.enrol(port)
    while True:
        began = time.perf_counter()
        page = await player.get("/v1/games?status=ended")
        assert len(page["items"]) == 20
        yield time.perf_counter() - began


async def store_games(port: int, count: int) -> None:
    """Ended public games, which every list has to look through."""

    async def make(share: int) -> None:
        player = await Player.enrol(port)
        plan = {"level": 2, "bots": ["easy"], "options": {"visibility": "public"}}
        for _ in range(share):
            game = await player.post("/v1/games", plan)
            if game["turn"]:
                await player.post(f"/v1/games/{game['id']}/resign")
        player.close()

    await asyncio.gather(*(make(count // CROWD) for _ in range(CROWD)))


async def compare(what: str, small: Timings, large: Timings) -> None:
    pairs = [(await anext(small), await anext(large)) for _ in range(SAMPLES)]
    first, second = (median(times) * 1000 for times in zip(*pairs, strict=True))
    click.echo(f"{what}: {first:.2f} ms and {second:.2f} ms at p50. Ratio: {second / first:.2f}")


async def measure(small: int, large: int, games: int) -> None:
    early, late = range(10, 30), range(1900, 2100)
    await compare("A move near event 20, and 2,000", moves(small, early), moves(small, late))
    await store_games(small, 100)
    await store_games(large, games)
    await compare(f"A list of 20 with 100 ended games, and {games:,}", lists(small), lists(large))
    await store_games(small, games // 10 - 100)
    what = f"A move with {games // 10:,} games stored, and {games:,}"
    await compare(what, moves(small, early), moves(large, early))


def _wins(game: Game, card: str) -> bool:
    return bool(winning_layout(LEVELS[2], set(game["you"]["hand"]) - {card}))


@click.command(help=__doc__)
@click.option("--games", type=click.IntRange(1000, 10**6), default=100_000, show_default=True)
def main(games: int) -> None:
    click.echo(rig.hardware())
    with rig.running() as small, rig.running() as large:
        uvloop.run(measure(small.port, large.port, games))


if __name__ == "__main__":
    main()
