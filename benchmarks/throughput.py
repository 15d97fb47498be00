"""Moves per CPU-second, for Rami and for boardgame.io on the same work.

    python -m benchmarks.throughput [--rounds 3] [--seconds 10] [--no-peer] [--include-game]

Level 2, two players a table, no think time. Both players are pushed every event,
and a finished table is replaced through the API. The CPU of every back-end process counts.
"""

import asyncio
import json
import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

import click
import uvloop

from benchmarks import rig
from benchmarks.players import Player, greedy_move, new_duel

TABLES = 50
WARM_UP_SECONDS = 4


class Load:
    def __init__(self, include_game: bool = False) -> None:
        self.include_game = include_game
        self.moves = self.games = 0
        self.stopping = False

    async def keep_playing(self, port: int) -> None:
        players = [await Player.enrol(port), await Player.enrol(port)]
        while not self.stopping:
            await self._play(players)
            self.games += 1
        for player in players:
            player.close()

    async def _play(self, players: list[Player]) -> None:
        game = await new_duel(players[0], players[1])
        streams = [player.follow(game, include_game=self.include_game) for player in players]
        while game["turn"]:
            views = [await player.sees(game["version"]) for player in players]
            seat = game["turn"]["seat"]
            name, body = greedy_move(views[seat], players[seat].hand)
            game = await players[seat].move(views[seat], name, **body)
            self.moves += 1
        await asyncio.gather(*streams)


async def measure(back_end: rig.Rig, seconds: int, include_game: bool = False) -> float:
    load, stored_before = Load(include_game), back_end.redis.client.info("memory")["used_memory"]
    tables = asyncio.gather(*(load.keep_playing(back_end.port) for _ in range(TABLES)))
    await asyncio.sleep(WARM_UP_SECONDS)
    moves, cpu, began = load.moves, back_end.cpu_seconds(), time.monotonic()
    while (left := began + seconds - time.monotonic()) > 0 and not tables.done():
        await asyncio.sleep(min(left, 60))
        if seconds > 60:
            memory = {
                name: round(size / 2**20, 1) for name, size in back_end.resident_bytes().items()
            }
            click.echo(f"  after {time.monotonic() - began:3.0f} s, MiB resident: {memory}")
    moves = load.moves - moves
    spent = {name: now - cpu[name] for name, now in back_end.cpu_seconds().items()}
    load.stopping = True
    await asyncio.wait_for(tables, 60)
    stored = back_end.redis.client.info("memory")["used_memory"] - stored_before
    rate = moves / sum(spent.values())
    shares = ", ".join(f"{name} {used / moves * 1e6:.0f}" for name, used in spent.items())
    click.echo(
        f"Rami          {rate:5.0f} moves per CPU-second (µs a move: {shares});"
        f" {load.moves / load.games:.0f} moves and {stored / load.games / 1000:.1f} KB a game"
    )
    return rate


def measure_peer(folder: Path, seconds: int) -> float:
    os.sched_setaffinity(0, {rig.SERVER_CORE, rig.CLIENT_CORE})
    command = [
        "node",
        "load.js",
        "--games",
        str(TABLES),
        "--seconds",
        str(seconds),
        "--store",
        "redis",
    ]
    result = json.loads(
        subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE).stdout
    )
    click.echo(
        f"boardgame.io  {result['moves_per_cpu_s']:5.0f} moves per CPU-second;"
        f" {result['moves'] / result['games_finished']:.0f} moves a game"
    )
    return float(result["moves_per_cpu_s"])


@click.command(help=__doc__)
@click.option("--rounds", type=click.IntRange(1, 20), default=3, show_default=True)
@click.option("--seconds", type=click.IntRange(1, 3600), default=10, show_default=True)
@click.option("--peer/--no-peer", default=True, help="The peer needs node and npm.")
@click.option("--include-game", is_flag=True, help="Push the whole Game after each event too.")
def main(rounds: int, seconds: int, peer: bool, include_game: bool) -> None:
    click.echo(rig.hardware())
    ours, theirs = [], []
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(shutil.copytree(Path(__file__).parent / "peer", Path(scratch) / "peer"))
        if peer:
            subprocess.run(["npm", "install", "--silent", "--no-audit"], cwd=folder, check=True)
        for _ in range(rounds):
            with rig.running() as back_end:
                ours.append(uvloop.run(measure(back_end, seconds, include_game)))
            if peer:
                theirs.append(measure_peer(folder, seconds))
    if peer:
        click.echo(f"Medians: {median(ours):.0f} and {median(theirs):.0f}.", nl=False)
        click.echo(f" Ratio: {median(ours) / median(theirs):.2f}")


if __name__ == "__main__":
    main()
