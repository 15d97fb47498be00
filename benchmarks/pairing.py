"""How long a round of 256 takes to pair, and what that does to a game being played nearby.

python -m benchmarks.pairing [--rounds 8] [--streams]
"""

import asyncio
import random
import time
from itertools import pairwise

import click
import uvloop

from benchmarks import rig
from benchmarks.players import Connection, Player, greedy_move
from service.game import Options
from service.store import Store, connect
from service.tournament import (
    Command,
    Create,
    MoveOn,
    Open,
    Score,
    Start,
    Tournament,
    decide,
    evolve,
)
from service.tournament.entering import MAX_PLAYERS, ROUND_COUNTS

QUIET_SECONDS = 3

#: When something began and ended, in milliseconds since 1970.
Span = tuple[float, float]


def on_paper() -> None:
    """The pairing alone, through the longest tournament, with games won at random."""

    def after(tournament: Tournament, *commands: Command) -> Tournament:
        for command in commands:
            for event in decide(tournament, command, 0):
                tournament = evolve(tournament, event, 0)
        return tournament

    chance, took = random.Random(1), list[float]()
    players = tuple(map(str, range(MAX_PLAYERS)))
    create = Create("t", "p", 1, ROUND_COUNTS[-1], Options(start="when_ready"), player_ids=players)
    tournament = after(Tournament(), create, Start())
    for number in ROUND_COUNTS[:-1]:
        games = [pairing.game_id for pairing in tournament.round.pairings]
        scores = [Score(game_id, chance.choice([(2, 0), (0, 2)])) for game_id in games]
        tournament, began = after(tournament, Open(number), *scores), time.process_time()
        tournament = after(tournament, MoveOn())
        took.append((time.process_time() - began) * 1000)
    click.echo(f"CPU to pair a round of {MAX_PLAYERS}: {_spread(took)}")


async def served(back_end: rig.Rig, rounds: int, streams: bool) -> None:
    """The organiser cuts each round short, while a stranger plays a bot without a pause."""
    organiser = await Player.enrol(back_end.port)
    made = await organiser.post("/v1/tournaments", {"level": 1, "round_count": rounds})
    path, open_streams = f"/v1/tournaments/{made['id']}", []
    for _ in range(MAX_PLAYERS):
        child = await Player.enrol(back_end.port)
        await child.post("/v1/tournaments/join", {"code": made["invite_code"]})
        if streams:
            connection = await Connection.open(back_end.port)
            stream = connection.request(
                "GET", f"{path}/stream", child.token, on_part=lambda _: None
            )
            open_streams.append(stream)
    turns = list[Span]()
    playing = asyncio.create_task(_play_a_bot(back_end.port, turns))
    await organiser.post(f"{path}/start")
    for number in range(1, rounds + 1):
        await asyncio.sleep(QUIET_SECONDS)
        while (await organiser.get(path))["round"] < number:
            await asyncio.sleep(1)
        await organiser.post(f"{path}/next-round", {"round": number})
    await asyncio.gather(*open_streams)
    playing.cancel()

    _, entries = Store(connect(back_end.redis.url)).tournament_logs.read(made["id"])
    changes = [
        (scored.at, opened.at)
        for (scored, _), (_, opened) in pairwise(pairwise(entries))
        if scored.event.type == "scored" and opened.event.type == "opened"
    ]
    during = [turn for turn in turns if any(_overlap(turn, change) for change in changes)]
    click.echo(f"From a round's last score until the next has its games: {_lengths(changes)}")
    click.echo(f"A discard and the bot's answer, meanwhile: {_lengths(during)}")
    click.echo(f"The same at other times: {_lengths(list(set(turns).difference(during)))}")


async def _play_a_bot(port: int, turns: list[Span]) -> None:
    player = await Player.enrol(port)
    plan = {"level": 2, "bots": ["easy"], "options": {"bot_delay_ms": 0, "points_to_win": 20}}
    while game := await player.post("/v1/games", plan):
        path = f"/v1/games/{game['id']}"
        while game["turn"]:
            began = time.time() * 1000
            if game["turn"]["seat"] == 0:
                name, body = greedy_move(game, player.hand)
                game = await player.move(game, name, **body)
            if game["turn"] and game["turn"]["seat"] == 1:
                await player.get(f"{path}/events?after={game['version']}&wait=30")
                turns.append((began, time.time() * 1000))
                game = await player.get(path)


def _overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def _lengths(spans: list[Span]) -> str:
    return _spread([end - start for start, end in spans])


def _spread(values: list[float]) -> str:
    p50, p99 = rig.percentile(values, 0.5), rig.percentile(values, 0.99)
    return f"p50 {p50:.0f} ms, p99 {p99:.0f} ms, worst {max(values):.0f} ms, of {len(values)}"


@click.command(help=__doc__)
@click.option("--rounds", type=click.IntRange(2, ROUND_COUNTS[-1]), default=8, show_default=True)
@click.option("--streams", is_flag=True, help="Every player also follows the tournament's stream.")
def main(rounds: int, streams: bool) -> None:
    click.echo(rig.hardware())
    on_paper()
    with rig.running() as back_end:
        uvloop.run(served(back_end, rounds, streams))


if __name__ == "__main__":
    main()
