"""Games of one child against a bot, on this checkout and on release 1.1, side by side. Linux only.

    python -m benchmarks.against_bots [--rounds 3] [--seconds 10] [--bots normal] [--only saturated]

Each release has its own Redis, API process and worker, all on one core, and they take the load in
alternating slices. Release 1.1 comes from the git history.
"""

import asyncio
import random
import time
from statistics import median
from typing import Any, NamedTuple

import click
import uvloop

from benchmarks import rig
from benchmarks.players import Player, greedy_move
from service.store import keys

WARM_UP_SECONDS = 3


class Pace(NamedTuple):
    children: int
    #: The mean time that a child takes over a draw, and again over a discard.
    think_seconds: float
    bot_delay_ms: int


PACES = {"saturated": Pace(100, 0, 0), "child": Pace(200, 2, 600)}


class Child(Player):
    """Knows from the stream alone whose turn it is."""

    def _apply(self, event: dict[str, Any]) -> None:
        super()._apply(event)
        if "next" in event["data"]:
            self.view["to_play"] = (event["data"]["next"] or {}).get("seat")
        self.view["ended"] = event["type"] == "ended"

    async def next_turn(self, version: int) -> bool:
        """False if the game ends first."""
        view = await self.sees(version)
        while not view["ended"] and view["to_play"] != 0:
            view = await self.sees(view["version"] + 1)
        return not view["ended"]


class Slice:
    """One release under one load, for some seconds."""

    def __init__(self, back_end: rig.Rig, pace: Pace, bots: list[str]) -> None:
        self._back_end, self._pace, self._bots = back_end, pace, bots
        self._is_stopping = False
        self.turns = 0
        #: From sending a discard to hearing the last bot's, less their delays.
        self.replies_ms: list[float] = []

    async def run(self, seconds: int) -> dict[str, float]:
        """Returns the CPU-seconds that each process spent."""
        children = asyncio.gather(*(self._keep_playing() for _ in range(self._pace.children)))
        await asyncio.sleep(WARM_UP_SECONDS + 2 * self._pace.think_seconds)
        before, self.turns, self.replies_ms = self._back_end.cpu_seconds(), 0, []
        await asyncio.sleep(seconds)
        spent = {name: now - before[name] for name, now in self._back_end.cpu_seconds().items()}
        self._is_stopping = True
        await asyncio.wait_for(children, 60)
        return spent

    async def _keep_playing(self) -> None:
        await self._think()
        child = await Child.enrol(self._back_end.port)
        plan = {
            "level": 2,
            "bots": self._bots,
            "options": {"bot_delay_ms": self._pace.bot_delay_ms},
        }
        while not self._is_stopping:
            game = await child.post("/v1/games", plan)
            stream, is_on = child.follow(game), await child.next_turn(game["version"])
            while is_on and not self._is_stopping:
                is_on = await self._play_a_turn(child)
            if is_on:
                await child.move(child.view, "resign")
            await stream
        child.close()

    async def _play_a_turn(self, child: Child) -> bool:
        version = child.view["version"]
        for _ in ("draw", "discard"):
            await self._think()
            view = await child.sees(version)
            (name, body), sent_at = greedy_move(view, child.hand), time.perf_counter()
            version = (await child.move(view, name, **body))["version"]
        is_on = await child.next_turn(version)
        if not self._is_stopping:
            self.turns += 1
            if is_on:
                delays = self._pace.bot_delay_ms * len(self._bots)
                self.replies_ms.append((child.pushed_at - sent_at) * 1000 - delays)
        return is_on

    async def _think(self) -> None:
        if self._pace.think_seconds:
            await asyncio.sleep(random.uniform(0.25, 1.75) * self._pace.think_seconds)


def compare(
    back_ends: dict[str, rig.Rig], pace: Pace, bots: list[str], rounds: int, seconds: int
) -> None:
    rates: dict[str, list[float]] = {name: [] for name in back_ends}
    replies: dict[str, list[float]] = {name: [] for name in back_ends}
    for _ in range(rounds):
        for name, back_end in back_ends.items():
            load = Slice(back_end, pace, bots)
            spent = uvloop.run(load.run(seconds))
            rates[name].append(load.turns / sum(spent.values()))
            replies[name] += load.replies_ms
            shares = ", ".join(f"{of} {used / load.turns * 1e6:.0f}" for of, used in spent.items())
            click.echo(
                f"  {name:4} {rates[name][-1]:4.0f} turns per CPU-second (µs a turn: {shares})"
            )
    click.echo(f"  Ratio of the medians: {median(rates['now']) / median(rates['1.1']):.2f}")
    for name, late in replies.items() if pace.think_seconds else ():
        p50, p99 = (rig.percentile(late, share) for share in (0.5, 0.99))
        click.echo(
            f"  {name:4} {len(late)} replies, after the delay: p50 {p50:.0f} ms, p99 {p99:.0f} ms"
        )


@click.command(help=__doc__)
@click.option("--rounds", type=click.IntRange(1, 20), default=3, show_default=True)
@click.option("--seconds", type=click.IntRange(1, 600), default=10, show_default=True)
@click.option("--bots", default="normal", show_default=True, help="Up to three, with commas.")
@click.option("--only", type=click.Choice(list(PACES)), help="One pace, and not both.")
def main(rounds: int, seconds: int, bots: str, only: str | None) -> None:
    click.echo(f"{rig.hardware()}. A turn is the child's two moves and the bots' reply.")
    with rig.release_1_1() as old, rig.running(old) as before, rig.running() as now:
        if before.redis.client.get(keys.FORMAT) == now.redis.client.get(keys.FORMAT):
            raise click.ClickException("Both back ends run the same release.")
        for name in [only] if only else PACES:
            click.echo(f"{name}: {PACES[name].children} children")
            compare({"1.1": before, "now": now}, PACES[name], bots.split(","), rounds, seconds)


if __name__ == "__main__":
    main()
