"""Moves per CPU-second, for Rami and for boardgame.io on the same work.

    python -m benchmarks.throughput [--rounds 3] [--seconds 10] [--tables 50] [--only plain,1.0]

Level 2, two players a table, no think time. Both players are pushed every change,
and a finished table is replaced through the API. The CPU of every back-end process counts.
The contestants take turns:

\b
    plain   full answers, and a stream of events for each game
    lean    minimal answers, and one stream of Games for each player
    1.0     release 1.0, from git's history, with the plain client
    peer    boardgame.io, which needs node and npm
"""

import asyncio
import json
import os
import shutil
import subprocess
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median

import click
import uvloop

from benchmarks import rig
from benchmarks.players import LeanPlayer, Player, greedy_move, new_duel

CONTESTANTS = ("plain", "lean", "1.0", "peer")
WARM_UP_SECONDS = 4


class Load:
    def __init__(self, client: type[Player] = Player) -> None:
        self._client = client
        self.moves = self.games = 0
        self.stopping = False

    async def keep_playing(self, port: int) -> None:
        players = [await self._client.enrol(port), await self._client.enrol(port)]
        while not self.stopping:
            await self._play(players)
            self.games += 1
        for player in players:
            player.close()

    async def _play(self, players: list[Player]) -> None:
        answer = await new_duel(players[0], players[1])
        streams = [player.follow(answer) for player in players]
        while True:
            views = [await player.sees(answer["version"]) for player in players]
            if not (turn := views[0]["turn"]):
                break
            player, view = players[turn["seat"]], views[turn["seat"]]
            name, body = greedy_move(view, player.hand)
            answer = await player.move(view, name, **body)
            self.moves += 1
        await asyncio.gather(*streams)


async def measure(name: str, back_end: rig.Rig, count: int, seconds: int) -> float:
    load = Load(LeanPlayer if name == "lean" else Player)
    stored_before = back_end.redis.client.info("memory")["used_memory"]
    tables = asyncio.gather(*(load.keep_playing(back_end.port) for _ in range(count)))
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
        f"{name:6}{rate:5.0f} moves per CPU-second (µs a move: {shares});"
        f" {load.moves / load.games:.0f} moves and {stored / load.games / 1000:.1f} KB a game"
    )
    return rate


def measure_peer(folder: Path, count: int, seconds: int) -> float:
    os.sched_setaffinity(0, {rig.SERVER_CORE, rig.CLIENT_CORE})
    command = [
        "node",
        "load.js",
        "--games",
        str(count),
        "--seconds",
        str(seconds),
        "--store",
        "redis",
    ]
    result = json.loads(
        subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE).stdout
    )
    click.echo(
        f"peer  {result['moves_per_cpu_s']:5.0f} moves per CPU-second;"
        f" {result['moves'] / result['games_finished']:.0f} moves a game"
    )
    return float(result["moves_per_cpu_s"])


@click.command(help=__doc__)
@click.option("--rounds", type=click.IntRange(1, 20), default=3, show_default=True)
@click.option("--seconds", type=click.IntRange(1, 3600), default=10, show_default=True)
@click.option("--tables", type=click.IntRange(1, 500), default=50, show_default=True)
@click.option("--only", default=",".join(CONTESTANTS), help="Some contestants, with commas.")
def main(rounds: int, seconds: int, tables: int, only: str) -> None:
    rates: dict[str, list[float]] = {name: [] for name in only.split(",")}
    if not rates.keys() <= set(CONTESTANTS):
        raise click.BadParameter(f"Choose from: {', '.join(CONTESTANTS)}.", param_hint="--only")
    click.echo(rig.hardware())
    with ExitStack() as stack:
        peer = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        if "peer" in rates:
            shutil.copytree(Path(__file__).parent / "peer", peer, dirs_exist_ok=True)
            subprocess.run(["npm", "install", "--silent", "--no-audit"], cwd=peer, check=True)
        old = stack.enter_context(rig.release_1_0()) if "1.0" in rates else rig.CHECKOUT
        for name in [*rates] * rounds:
            if name == "peer":
                rates[name].append(measure_peer(peer, tables, seconds))
            else:
                with rig.running(old if name == "1.0" else rig.CHECKOUT) as back_end:
                    rates[name].append(uvloop.run(measure(name, back_end, tables, seconds)))
    for name, own in rates.items():
        others = [other for other in ("1.0", "peer") if other in rates and other != name]
        ratios = "".join(f", {median(own) / median(rates[o]):.2f} times {o}" for o in others)
        click.echo(f"{name:6}median {median(own):.0f} ({min(own):.0f} to {max(own):.0f}){ratios}")


if __name__ == "__main__":
    main()
