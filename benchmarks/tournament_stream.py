"""The bytes that one child's stream carries through a tournament, in two sizes of field.

python -m benchmarks.tournament_stream [--players 25] [--round-seconds 20]
"""

import asyncio

import click
import uvloop

from benchmarks import rig
from benchmarks.players import Connection, Player

ROUNDS = 2


async def streamed(port: int, players: int, round_seconds: int) -> int:
    """The joins, and then each round's endings, are spread evenly over `round_seconds`."""
    organiser = await Player.enrol(port)
    plan = {"level": 1, "round_count": ROUNDS, "options": {"ready_seconds": 600}}
    made = await organiser.post("/v1/tournaments", plan)
    path, children, sizes = f"/v1/tournaments/{made['id']}", dict[str, Player](), list[int]()

    async def join() -> Player:
        child = await Player.enrol(port)
        children[(await child.get("/v1/players/me"))["id"]] = child
        await child.post("/v1/tournaments/join", {"code": made["invite_code"]})
        return child

    reader, connection = await join(), await Connection.open(port)
    stream = connection.request(
        "GET", f"{path}/stream", reader.token, on_part=lambda part: sizes.append(len(part))
    )
    for _ in range(players - 1):
        await asyncio.gather(join(), asyncio.sleep(round_seconds / players))
    await organiser.post(f"{path}/start")
    for number in range(1, ROUNDS + 1):
        while (tournament := await organiser.get(path))["round"] < number:
            await asyncio.sleep(0.2)
        tables = [table for table in tournament["pairings"] if table["round"] == number]
        for table in tables:
            leave = children[table["player_ids"][0]].post(f"/v1/games/{table['game_id']}/leave")
            await asyncio.gather(leave, asyncio.sleep(round_seconds / len(tables)))
    await stream
    return sum(sizes)


@click.command(help=__doc__)
@click.option("--players", type=click.IntRange(4, 25), default=25, show_default=True)
@click.option("--round-seconds", type=click.IntRange(1, 30), default=20, show_default=True)
def main(players: int, round_seconds: int) -> None:
    async def both(port: int) -> tuple[int, int]:
        small, large = (streamed(port, size, round_seconds) for size in (players, 10 * players))
        return await asyncio.gather(small, large)

    with rig.running() as back_end:
        small, large = uvloop.run(both(back_end.port))
    click.echo(f"{players} players: {small} bytes. {10 * players} players: {large} bytes.")
    click.echo(f"Ten times the players cost {large / small:.1f} times the bytes.")


if __name__ == "__main__":
    main()
