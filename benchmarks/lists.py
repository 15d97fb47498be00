"""Whether a page of each of a portal's lists costs more as its games pile up.

    python -m benchmarks.lists [--games 10000 --games 100000] [--database postgresql]

Each size is a store of its own, and they are asked in turn, so that other load weighs on all alike.
The oldest games are played, since a page reads its games' logs. The others are only rows, with
a player for every 25 games, 30 players in a group, an action for each game, and a tournament for
every 100. The API runs in this process, with no HTTP. Its CPU time includes SQLite's.
"""

import random
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing
from statistics import median
from typing import Any

import click
import sqlalchemy as sql
from more_itertools import chunked, consume

from service import ids
from service.api.app import build_app
from service.application.leaderboard.projection import ratings
from service.application.lists.ended import ended_games, name_of
from service.application.lists.shelves import Shelf
from service.application.services import Services
from service.application.tournaments.listing import ended_tournaments
from service.archive import schema
from service.runtime.settings import Settings
from service.store import Store
from service.store.lobby.lists import position_of
from service.times import DAY, to_timestamp
from tests.archive.databases import PostgreSQL
from tests.clients import Client
from tests.processes import RedisServer

PAGE, SAMPLES, GROUP_SIZE = 20, 31, 30


def play(portal: Client) -> list[str]:
    """A page and more of each list, in the group `CP`. Returns its players, the first erased."""
    players = [portal.player(group="CP") for _ in range(GROUP_SIZE)]
    for number in range(PAGE + 1):
        seated = [players[0].id, players[number + 1].id]
        game = portal.create(player_ids=seated, options={"visibility": "public"})
        assert players[0].move(game, "resign").ok
        assert portal.get(f"/v1/games/{game['id']}?as_seat=0").ok
        cup = portal.post("/v1/tournaments", {"level": 1, "player_ids": seated}).ok
        assert portal.post(f"/v1/tournaments/{cup['id']}/cancel").ok
    portal.request("DELETE", f"/v1/players/{players[0].id}")
    return [player.id for player in players]


def pile_up(rami: Services, portal_id: str, count: int, after: int) -> None:
    """Private games of other groups. They are newer, so every filter has to get past them."""
    chance, store = random.Random(1), rami.store
    players = [store.players.enrol(portal_id, "Léa", None, None).id for _ in range(count // 25)]
    groups = [ids.new_id() for _ in players[::GROUP_SIZE]]

    def insert(table: sql.Table, rows: Iterable[dict[str, Any]]) -> None:
        with rami.read_side.database.writing(durable=False) as connection:
            for batch in chunked(rows, 5000):
                connection.execute(sql.insert(table), batch)

    def listed(total: int, column: str) -> Iterator[tuple[str, dict[str, Any]]]:
        for number in range(total):
            id = ids.new_id()
            row = {"position": position_of(after + number, id), column: id}
            for owner in (portal_id, chance.choice(groups), *chance.sample(players, 2)):
                yield owner, row

    games, cups = listed(count, "game_id"), listed(count // 100, "tournament_id")
    insert(
        ended_games, ({"shelf": name_of(Shelf(o), "private"), "level": 1, **r} for o, r in games)
    )
    insert(ended_tournaments, ({"owner": owner, **row} for owner, row in cups))
    action = {"portal_id": portal_id, "action": "hand_read"}
    insert(
        schema.actions,
        (
            {"position": (after + n) * 1000, "player_id": chance.choice(players), **action}
            for n in range(count)
        ),
    )
    rated = {"portal_id": portal_id, "deviation": 5000, "games": 50}
    insert(
        ratings,
        (
            {"player_id": id, "level": level, "rating": chance.randrange(50_000), **rated}
            for id in players
            for level in range(4)
        ),
    )
    with rami.read_side.database.writing(durable=False) as connection:
        if connection.dialect.name == "postgresql":
            connection.exec_driver_sql("ANALYZE")  # As autovacuum would have by now.


def prepare(stack: ExitStack, count: int, url: str | None) -> dict[str, Callable[[], None]]:
    """By name, a function that asks for one page."""
    folder = stack.enter_context(tempfile.TemporaryDirectory())
    store = Store.open(stack.enter_context(RedisServer(folder, "--appendonly", "yes")).url)
    url = url or f"sqlite:///{folder}/archive.db"
    given = {"RAMI_DATA_DIR": folder, "RAMI_ARCHIVE_URL": url, "RAMI_RATE_LIMITS": "off"}
    app = build_app(Settings.from_env(given), store)
    rami = stack.enter_context(closing(app.extensions["rami"]))
    issued = store.portals.create("Benchmark", None, began := store.clock.now())
    portal = Client.over_wsgi(app).with_token(issued.secrets["key"])
    erased, *_ = play(portal)
    consume(rami.read_side.catch_up())
    pile_up(rami, issued.portal.id, count, later := store.clock.now() + DAY)
    period = f"since={to_timestamp(began - DAY)}&until={to_timestamp(store.clock.now())}"
    halfway = to_timestamp(later + count // 2)

    def page_of(path: str) -> Callable[[], None]:
        def ask() -> None:
            assert len(portal.get(f"/v1/{path}&limit={PAGE}").ok["items"]) == PAGE, path

        return ask

    paths = {
        "Games of a group": "games?group=CP",
        "Games of a period": f"games?{period}",
        "Public games": "games?visibility=public",
        "Games of an erased player": f"games?player_id={erased}",
        "Tournaments of an erased player": f"tournaments?player_id={erased}",
        "Actions since a time": f"actions?since={halfway}",
        "Actions on a player": f"actions?player_id={erased}",
        "The leaderboard": "leaderboard?level=1",
        "The leaderboard, halfway down": f"leaderboard?cursor=1_1_25000_{erased}",
        "A group's leaderboard": "leaderboard?group=CP",
    }
    return {name: page_of(path) for name, path in paths.items()}


def milliseconds(ask: Callable[[], None]) -> tuple[float, float]:
    """On the clock, and of CPU."""
    began, cpu = time.perf_counter(), time.thread_time()
    ask()
    return (time.perf_counter() - began) * 1000, (time.thread_time() - cpu) * 1000


def medians(samples: Iterable[tuple[float, float]]) -> str:
    clock, cpu = map(median, zip(*samples, strict=True))
    return f"{clock:10.1f} ({cpu:4.1f})"


@click.command(help=__doc__)
@click.option("--games", type=click.IntRange(2000, 10**6), multiple=True, default=[10_000, 100_000])
@click.option("--database", type=click.Choice(["sqlite", "postgresql"]), default="sqlite")
def main(games: list[int], database: str) -> None:
    with ExitStack() as stack:
        server = stack.enter_context(PostgreSQL()) if database == "postgresql" else None
        stores = [prepare(stack, count, server and server.new_database()) for count in games]
        click.echo(f"{'p50 of a page, in ms (of CPU)':34}" + "".join(f"{n:>17,}" for n in games))
        for name in stores[0]:
            rounds = [[milliseconds(store[name]) for store in stores] for _ in range(SAMPLES)]
            click.echo(f"{name:34}" + "".join(map(medians, zip(*rounds, strict=True))))


if __name__ == "__main__":
    main()
