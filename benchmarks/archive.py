"""What an archived game costs, and whether that changes with the number of games.

    python -m benchmarks.archive [--games 10000 --games 100000] [--database postgresql]

The games are a portal's: two players, a reference, default options, and seconds between moves.
A real worker moves them, and a real API process is then asked for them.
"""

import os
import random
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from typing import NamedTuple

import click
from redis import Redis
from sqlalchemy import text

from benchmarks import rig
from service import ids
from service.application.features import PROJECTIONS
from service.application.services import Services
from service.application.wiring import wire
from service.archive.database import Database
from service.eventsourcing.event_store import Append
from service.game import Command, Create, Discard, Draw, Game, Join, Seed, decide, evolve
from service.game.table import Header, Table, chained
from service.projections.feed import HEAD
from service.runtime.settings import Settings
from service.store import Store, keys
from service.times import DAY
from tests.archive.databases import PostgreSQL
from tests.clients import sensible_move
from tests.processes import BIN, Api, RedisServer, Worker, environment, wait_for

GAMES_PER_PLAYER = 50
#: So many games are played out, and then repeated with other ids, players and times.
SCRIPTS = 200
SAMPLES = 200


class Portal(NamedTuple):
    id: str
    key: str
    player_ids: list[str]


def script(chance: random.Random) -> tuple[Seed, int, list[Command]]:
    seed, level, moves = Seed(chance.randbytes(32)), chance.choice([1, 2, 3]), list[Command]()
    game = Game(seed)
    for command in opening(ids.new_id(), level, [ids.new_id(), ids.new_id()]):
        game = after(game, command)
    while turn := None if game.result else game.turn:
        pile = game.round.discard_pile
        you = {"hand": game.round.hands[turn.seat], "can_draw": turn.drawn is None}
        name, body = sensible_move({"level": level, "you": you, "discard_top": pile and pile[-1]})
        moves.append((Draw if name == "draw" else Discard)(turn.seat, *body.values()))
        game = after(game, moves[-1])
    return seed, level, moves


def after(game: Game, command: Command) -> Game:
    for event in decide(game, command, 1):
        game = evolve(game, event, 1)
    return game


def opening(game_id: str, level: int, player_ids: list[str]) -> list[Command]:
    return [Create(game_id, level), *map(Join, player_ids)]


def store_games(rami: Services, portal: Portal, count: int) -> Iterator[Table]:
    chance = random.Random(1)
    scripts = [script(chance) for _ in range(SCRIPTS)]
    for number in range(count):
        seed, level, moves = scripts[number % SCRIPTS]
        game_id, header = ids.new_id(), Header(seed, portal.id, reference=f"homework {number}")
        table, entries = Table.empty(game_id, header), []
        game, hash, at = table.game, table.hash, rami.store.clock.now() - 3 * DAY
        for command in [*opening(game_id, level, chance.sample(portal.player_ids, 2)), *moves]:
            at += chance.randrange(500, 8000)
            events = decide(game, command, at)
            entries += chained(seed, hash, game.version, events, at)
            hash = entries[-1].hash
            for event in events:
                game = evolve(game, event, at)
        rami.store.logs.append(Append(game_id, header, 0, "", entries))
        table = Table(game_id, header, game, hash, game.version, at)
        for subscriber in rami.tables.subscribers:
            subscriber.apply(table)
        yield table


def lasting_bytes(redis: Redis) -> int:
    """Of every key that does not expire by itself."""
    kept = (key for key in redis.scan_iter("rami:*", 1000) if redis.pttl(key) == -1)
    return sum(redis.memory_usage(key, samples=0) or 0 for key in kept)


def archive_bytes(url: str) -> int:
    database = Database(url)
    with database.reading() as connection:
        size = connection.scalar(
            text(
                "SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()"
                if url.startswith("sqlite")
                else "SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables"
            )
        )
    database.close()
    return int(size)


def is_behind(url: str) -> bool:
    with closing(Database(url)) as database, database.reading() as connection:
        positions = connection.scalars(text("SELECT position FROM checkpoints")).all()
        return positions != [connection.scalar(HEAD)] * len(PROJECTIONS)


def time_drain(folder: str, redis: RedisServer, url: str, portal: Portal) -> tuple[float, float]:
    """Seconds on the clock and of the worker's CPU, until every projection has caught up too."""
    store, left = Store(redis.client), [keys.ended(portal.id), keys.FEED]
    with Worker(folder, redis.url, RAMI_ARCHIVE_URL=url, RAMI_ARCHIVE_AFTER_SECONDS=0) as worker:
        wait_for(lambda: store.process_reports.live_processes(store.clock.now()))
        began, cpu = time.monotonic(), rig._cpu_seconds(worker.pid)
        while redis.client.exists(*left) or is_behind(url):
            time.sleep(0.05)
        return time.monotonic() - began, rig._cpu_seconds(worker.pid) - cpu


def time_requests(api: Api, key: str, path: Callable[[], str]) -> float:
    """The median, in milliseconds."""
    connection, times = HTTPConnection(api.url.removeprefix("http://")), []
    for _ in range(SAMPLES):
        began = time.perf_counter()
        connection.request("GET", path(), headers={"Authorization": f"Bearer {key}"})
        answer = connection.getresponse()
        assert answer.status == 200, answer.read()
        answer.read()
        times.append(time.perf_counter() - began)
    return median(times) * 1000


def peak_megabytes(*args: str, **settings: str) -> float:
    command = subprocess.Popen([BIN / "rami", *args], env=environment(**settings))
    _, status, usage = os.wait4(command.pid, 0)
    assert status == 0
    return usage.ru_maxrss / 1024


def measure(count: int, database: str) -> None:
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        redis = stack.enter_context(RedisServer(folder, "--appendonly", "yes"))
        url = f"sqlite:///{folder}/archive.db"
        if database == "postgresql":
            url = stack.enter_context(PostgreSQL()).new_database()
        rami = wire(Settings(data_dir=Path(folder)), store := Store.open(redis.url))
        issued = store.portals.create("Benchmark", None, store.clock.now())
        players = range(2 * count // GAMES_PER_PLAYER)
        player_ids = [store.players.enrol(issued.portal.id, "Léa", None, None).id for _ in players]
        portal = Portal(issued.portal.id, issued.secrets["key"], player_ids)

        empty = lasting_bytes(redis.client)
        stored = [(table.id, table.version) for table in store_games(rami, portal, count)]
        full = lasting_bytes(redis.client)
        seconds, cpu = time_drain(folder, redis, url, portal)
        click.echo(
            f"{count:,} games of {sum(events for _, events in stored) / count:.0f} events,"
            f" on {database}\n"
            f"  Redis: {(full - empty) / count:,.0f} bytes a game before,"
            f" and {(lasting_bytes(redis.client) - empty) / count:.1f} after\n"
            f"  The archive: {archive_bytes(url) / count:,.0f} bytes a game\n"
            f"  One worker: {count / seconds:.0f} games a second,"
            f" at {cpu / count * 1000:.2f} ms of its CPU each"
        )

        api, pick = stack.enter_context(Api(folder, redis.url, RAMI_ARCHIVE_URL=url)), random.choice
        for what, path in {
            "A game": lambda: f"/v1/games/{pick(stored)[0]}",
            "A player's latest 5 games": lambda: f"/v1/games?limit=5&player_id={pick(player_ids)}",
            "The portal's latest 20 games": lambda: "/v1/games",
            "A page of 20 results": lambda: "/v1/results?limit=20",
            "A player's statistics": lambda: f"/v1/players/{pick(player_ids)}/stats",
        }.items():
            click.echo(f"  {what}: {time_requests(api, portal.key, path):.2f} ms at p50")
        peak = peak_megabytes("rebuild", RAMI_REDIS_URL=redis.url, RAMI_ARCHIVE_URL=url)
        click.echo(f"  `rami rebuild`: {peak:.0f} MB at most")


@click.command(help=__doc__)
@click.option("--games", type=click.IntRange(100, 10**6), multiple=True, default=[10_000, 100_000])
@click.option("--database", type=click.Choice(["sqlite", "postgresql"]), default="sqlite")
def main(games: list[int], database: str) -> None:
    click.echo(rig.hardware())
    for count in games:
        measure(count, database)


if __name__ == "__main__":
    main()
