"""What idle streams cost, and how soon a move reaches the opponent while they are open.

python -m benchmarks.streams [--streams 5000] [--seconds 30]
"""

import asyncio
import random
import resource
import time

import click
import uvloop

from benchmarks import rig
from benchmarks.players import Connection, Player, greedy_move, new_duel

MOVES_PER_SECOND = 100
TABLES = 20
STREAMS_PER_PLAYER = 10


async def make_idle_games(port: int, count: int) -> list[tuple[str, str]]:
    """Game ids, each with its player's token."""
    games: list[tuple[str, str]] = []
    plan = {"level": 2, "bots": ["easy"], "options": {"turn_seconds": 0}}
    while len(games) < count:
        player = await Player.enrol(port)
        for _ in range(STREAMS_PER_PLAYER):
            games.append(((await player.post("/v1/games", plan))["id"], player.token))
        player.close()
    return games


async def open_stream(port: int, game_id: str, token: str) -> Connection:
    stream, opened = await Connection.open(port), asyncio.Event()
    path = f"/v1/games/{game_id}/stream?include=game"
    stream.request("GET", path, token, on_part=lambda _: opened.set())
    await opened.wait()
    return stream


async def play(port: int, until: float, delays: list[float]) -> None:
    players = [await Player.enrol(port), await Player.enrol(port)]
    next_move = time.perf_counter()
    while next_move < until:
        game = await new_duel(players[0], players[1])
        streams = [player.follow(game) for player in players]
        while game["turn"] and next_move < until:
            views = [await player.sees(game["version"]) for player in players]
            next_move += random.expovariate(MOVES_PER_SECOND / TABLES)
            await asyncio.sleep(next_move - time.perf_counter())
            seat, sent_at = game["turn"]["seat"], time.perf_counter()
            name, body = greedy_move(views[seat], players[seat].hand)
            game = await players[seat].move(views[seat], name, **body)
            await players[1 - seat].sees(game["version"])
            delays.append((players[1 - seat].pushed_at - sent_at) * 1000)
        if game["result"]:
            await asyncio.gather(*streams)


async def measure(back_end: rig.Rig, count: int, seconds: int) -> None:
    port, delays = back_end.port, list[float]()
    await play(port, time.perf_counter() + 1, [])
    games = await make_idle_games(port, count)
    before = back_end.resident_bytes()["api"]
    streams = [await open_stream(port, *game) for game in games]
    until = time.perf_counter() + seconds
    await asyncio.gather(*(play(port, until, delays) for _ in range(TABLES)))
    each = (back_end.resident_bytes()["api"] - before) / len(streams) / 1000
    still_open = sum(not stream.transport.is_closing() for stream in streams)
    click.echo(f"{still_open} idle streams open, at {each:.1f} KB each")
    click.echo(
        f"From sending a move to the opponent's push, at {len(delays) / seconds:.0f} moves/s:"
        f" p50 {rig.percentile(delays, 0.5):.1f} ms, p99 {rig.percentile(delays, 0.99):.1f} ms"
    )


@click.command(help=__doc__)
@click.option("--streams", type=click.IntRange(10, 9000), default=5000, show_default=True)
@click.option("--seconds", type=click.IntRange(1, 600), default=30, show_default=True)
def main(streams: int, seconds: int) -> None:
    click.echo(rig.hardware())
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    with rig.running() as back_end:
        uvloop.run(measure(back_end, streams, seconds))


if __name__ == "__main__":
    main()
