"""How promptly one worker plays bots and enforces clocks.

python -m benchmarks.timers [--games 5000]
"""

import asyncio
import time

import click
import uvloop

from benchmarks import rig
from benchmarks.players import Player, greedy_move, new_duel
from service.game import Dealt, TimedOut
from service.game.clock import TIME_TO_LOOK_AT_THE_DEAL
from service.store import Store, connect
from service.store.logs.schedule import FIRST_LEASE
from service.times import SECOND, from_timestamp
from workers.dispatcher import GATHERING

BOT_TURNS = 500
TIMEOUTS_PER_SECOND = 50
STEADY_SECONDS = 30
BURST_TURN_SECONDS = 40
#: Within the limit on one player's live tables.
GAMES_PER_PAIR = 50
_EXTRA_SECONDS = TIME_TO_LOOK_AT_THE_DEAL // SECOND


async def bots(port: int) -> None:
    """The worker is idle each time. `against_bots` measures a busy one."""
    player, delays = await Player.enrol(port), list[float]()
    while len(delays) < BOT_TURNS:
        plan = {"level": 2, "bots": ["normal"], "options": {"bot_delay_ms": 0}}
        game = await player.post("/v1/games", plan)
        stream = player.follow(game)
        while game["turn"]:
            await asyncio.sleep(GATHERING / SECOND)
            name, body = greedy_move(game, player.hand)
            began, game = time.perf_counter(), await player.move(game, name, **body)
            if game["turn"] and game["turn"]["seat"] == 1:
                await player.sees(game["version"] + 2)
                delays.append((player.pushed_at - began) * 1000)
                game = await player.get(f"/v1/games/{game['id']}")
        await stream
    click.echo(f"From sending a discard to the push of the bot's turn: {_spread(delays)}")


async def steady(back_end: rig.Rig, games: int) -> None:
    """Games open at the same pace as they time out, so that all are live when the first does."""
    turn_seconds, measured = games // TIMEOUTS_PER_SECOND, STEADY_SECONDS * TIMEOUTS_PER_SECOND
    ids = await _open_games(back_end.port, games, turn_seconds, pause=1 / TIMEOUTS_PER_SECOND)
    await asyncio.sleep(_EXTRA_SECONDS + STEADY_SECONDS + 1)
    late = _lateness(back_end, ids[:measured])
    click.echo(
        f"{len(late)} of {len(ids[:measured])} timeouts, among {games} live games:"
        f" late by at least {min(late):.0f} ms, {_spread(late)}"
    )


async def burst(back_end: rig.Rig, games: int) -> None:
    """The worker is away while all the games fall due."""
    back_end.worker.stop()
    ids = await _open_games(back_end.port, games, BURST_TURN_SECONDS, pause=0)
    await asyncio.sleep(_EXTRA_SECONDS + BURST_TURN_SECONDS)
    store, began = Store(connect(back_end.redis.url)), time.monotonic()
    with rig.on_server_core():
        back_end.worker.start()
    # Work that is claimed and not yet done is due at the end of its lease.
    while store.due.count(store.clock.now() + FIRST_LEASE) and time.monotonic() < began + 300:
        await asyncio.sleep(0.2)
    took, done = time.monotonic() - began, len(_lateness(back_end, ids))
    click.echo(f"A burst: {done} of {games} timeouts done in {took:.1f} s, with the start-up")


async def _open_games(port: int, count: int, turn_seconds: int, pause: float) -> list[str]:
    pair, ids, began = list[Player](), [], time.monotonic()
    for number in range(count):
        if number % GAMES_PER_PAIR == 0:
            for player in pair:
                player.close()
            pair = [await Player.enrol(port), await Player.enrol(port)]
        await asyncio.sleep(began + number * pause - time.monotonic())
        ids.append((await new_duel(*pair, turn_seconds=turn_seconds))["id"])
    return ids


def _lateness(back_end: rig.Rig, ids: list[str]) -> list[float]:
    """For each game whose first turn has timed out, by how many ms the log has it late."""
    logs, late = Store(connect(back_end.redis.url)).logs, list[float]()
    for game_id in ids:
        dealt, *after = logs.read(game_id, 4, 5)[1]
        if after and isinstance(after[0].event, TimedOut) and isinstance(dealt.event, Dealt):
            late.append(after[0].at - from_timestamp(dealt.event.next.deadline or ""))
    return late


def _spread(values: list[float]) -> str:
    return f"p50 {rig.percentile(values, 0.5):.1f} ms, p99 {rig.percentile(values, 0.99):.1f} ms"


@click.command(help=__doc__)
@click.option("--games", type=click.IntRange(100, 50_000), default=5000, show_default=True)
def main(games: int) -> None:
    click.echo(rig.hardware())
    with rig.running() as back_end:
        uvloop.run(bots(back_end.port))
        uvloop.run(steady(back_end, games))
    with rig.running() as back_end:
        uvloop.run(burst(back_end, games))


if __name__ == "__main__":
    main()
