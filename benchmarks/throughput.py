"""Moves per CPU-second, for Rami and for boardgame.io on the same work.

    python -m benchmarks.throughput [--rounds 20] [--seconds 4] [--tables 50] [--only plain,1.1]

Level 2, two players a table, no think time. Both players are pushed every change,
and a finished table is replaced through the API. The CPU of every back-end process counts.
All the contestants stay up, and take the load in alternating slices, so that a machine whose
speed drifts treats them alike:

\b
    plain   full answers, and a stream of events for each game
    lean    minimal answers, and one stream of Games for each player
    replica as plain, with a replica that must confirm each write
    1.1     release 1.1, from git's history, with the plain client
    peer    boardgame.io, which needs node and npm
"""

import asyncio
import json
import os
import shutil
import subprocess
import tempfile
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from statistics import quantiles
from typing import NamedTuple

import click
import uvloop

from benchmarks import rig
from benchmarks.players import LeanPlayer, Player, greedy_move, new_duel

CONTESTANTS = ("plain", "lean", "replica", "1.1", "peer")
#: Long enough for Node to have compiled its hot code.
WARM_UP_SECONDS = 8
#: Between slices, for the moves that were under way.
SETTLING_SECONDS = 0.1


class Slice(NamedTuple):
    moves: int
    games: int
    #: CPU-seconds, by process.
    spent: dict[str, float]

    @property
    def rate(self) -> float:
        return self.moves / sum(self.spent.values())


#: Plays for a number of seconds, and then pauses.
Contestant = Callable[[int], Awaitable[Slice]]


class Load:
    def __init__(self, back_end: rig.Rig, client: type[Player]) -> None:
        self._back_end, self._client = back_end, client
        self._may_move = asyncio.Event()
        self._moves = self._games = 0

    async def play_for(self, seconds: int) -> Slice:
        before, self._moves, self._games = self._back_end.cpu_seconds(), 0, 0
        self._may_move.set()
        await asyncio.sleep(seconds)
        self._may_move.clear()
        spent = {name: now - before[name] for name, now in self._back_end.cpu_seconds().items()}
        return Slice(self._moves, self._games, spent)

    async def keep_playing(self) -> None:
        players = [await self._client.enrol(self._back_end.port) for _ in range(2)]
        try:
            while True:
                await self._play(players)
                self._games += 1
        finally:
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
            await self._may_move.wait()
            answer = await player.move(view, name, **body)
            self._moves += 1
        await asyncio.gather(*streams)


@asynccontextmanager
async def rami(
    source: Path, client: type[Player], tables: int, replicated: bool
) -> AsyncIterator[Contestant]:
    with rig.running(source, replicated) as back_end:
        load = Load(back_end, client)
        async with asyncio.TaskGroup() as group:
            playing = [group.create_task(load.keep_playing()) for _ in range(tables)]
            yield load.play_for
            for table in playing:
                table.cancel()


@asynccontextmanager
async def peer(tables: int) -> AsyncIterator[Contestant]:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(Path(__file__).parent / "peer", folder, dirs_exist_ok=True)
        subprocess.run(["npm", "install", "--silent", "--no-audit"], cwd=folder, check=True)
        os.sched_setaffinity(0, {rig.CLIENT_CORE})
        command = ["node", "load.js", str(tables), str(rig.SERVER_CORE)]
        pipe = subprocess.PIPE
        with subprocess.Popen(command, cwd=folder, stdin=pipe, stdout=pipe, text=True) as node:

            async def play_for(seconds: int) -> Slice:
                assert node.stdout
                print(seconds, file=node.stdin, flush=True)
                return Slice(**json.loads(await asyncio.to_thread(node.stdout.readline)))

            yield play_for


async def measure(
    names: list[str], rounds: int, seconds: int, tables: int
) -> dict[str, list[Slice]]:
    async with AsyncExitStack() as stack:
        contestants: dict[str, Contestant] = {}
        for name in names:
            source = stack.enter_context(rig.release_1_1()) if name == "1.1" else rig.CHECKOUT
            client = LeanPlayer if name == "lean" else Player
            starting = (
                peer(tables) if name == "peer" else rami(source, client, tables, name == "replica")
            )
            contestants[name] = await stack.enter_async_context(starting)
        for play_for in contestants.values():
            await play_for(WARM_UP_SECONDS)
        slices: dict[str, list[Slice]] = {name: [] for name in names}
        for _ in range(rounds):
            for name, play_for in contestants.items():
                await asyncio.sleep(SETTLING_SECONDS)
                slices[name].append(await play_for(seconds))
            click.echo(", ".join(f"{name} {own[-1].rate:.0f}" for name, own in slices.items()))
    return slices


def total(slices: list[Slice]) -> Slice:
    spent: Counter[str] = Counter()
    for one in slices:
        spent.update(one.spent)
    return Slice(sum(one.moves for one in slices), sum(one.games for one in slices), spent)


def report(slices: dict[str, list[Slice]]) -> None:
    for name, own in slices.items():
        whole = total(own)
        shares = ", ".join(f"{of} {s / whole.moves * 1e6:.0f}" for of, s in whole.spent.items())
        click.echo(
            f"{name:6}{whole.rate:5.0f} moves per CPU-second (µs a move: {shares});"
            f" {whole.moves / whole.games:.0f} moves a game"
        )
        for other in ("peer", "1.1"):
            if other in slices and other != name:
                by_round = [a.rate / b.rate for a, b in zip(own, slices[other], strict=True)]
                low, _, high = quantiles(by_round)
                click.echo(
                    f"      {whole.rate / total(slices[other]).rate:.2f} times {other}"
                    f" (the middle half of the rounds: {low:.2f} to {high:.2f})"
                )


@click.command(help=__doc__)
@click.option("--rounds", type=click.IntRange(2, 200), default=20, show_default=True)
@click.option("--seconds", type=click.IntRange(1, 10), default=4, show_default=True)
@click.option("--tables", type=click.IntRange(1, 500), default=50, show_default=True)
@click.option("--only", default=",".join(CONTESTANTS), help="Some contestants, with commas.")
def main(rounds: int, seconds: int, tables: int, only: str) -> None:
    names = [*dict.fromkeys(only.split(","))]
    if not set(names) <= set(CONTESTANTS):
        raise click.BadParameter(f"Choose from: {', '.join(CONTESTANTS)}.", param_hint="--only")
    click.echo(rig.hardware())
    report(uvloop.run(measure(names, rounds, seconds, tables)))


if __name__ == "__main__":
    main()
