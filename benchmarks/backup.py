"""Do `rami backup` and `rami restore` run in flat memory, and how long do they take? Linux only.

    python -m benchmarks.backup [--games 10000 --games 100000] [--archive] [--compare]

The games are one portal's, of about 45 events each, with a new pair of players for every ten.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import click
from more_itertools import chunked

from benchmarks.audit import resident_bytes_of
from benchmarks.rig import CHECKOUT, hardware, release_1_1
from service import game, ids
from service.application.ageing import archiving
from service.application.lobby.opening import new_seed
from service.application.services import Services
from service.game.table import Header, Table
from tests.processes import BIN, RedisServer, environment

TURNS = 20
GAMES_A_PAIR = 10

#: Each release runs this on its own source, whose copy of this file has the same two functions.
FILL = """
import os, sys
from benchmarks.backup import add_games, do_the_workers_part
from service.application.wiring import wire
from service.audit.keyring import Keyring
from service.runtime.settings import Settings
from service.store import Store

settings = Settings.from_env(os.environ)
rami = wire(settings, store := Store.open(settings.redis_url))
Keyring.open(settings.signing_keys_file)
store.portals.create("Acme", None, store.clock.now())
[portal] = [each for each in store.portals.all() if each.name == "Acme"]
# As in a real store, few games are recent. A restore takes those of the last minutes one by one.
rami.tables._now = lambda: store.clock.now() - 3_600_000
add_games(rami, portal.id, int(sys.argv[1]))
do_the_workers_part(rami)
"""


def play(rami: Services, portal_id: str, player_ids: list[str]) -> None:
    """A whole game in one append: both throw cards away for a while, and then one resigns."""
    game_id, header = ids.new_id(), Header(new_seed(), portal_id)
    state, commands = Table.empty(game_id, header).game, list[game.Command]()

    def do(command: game.Command) -> None:
        nonlocal state
        if not state.result:
            commands.append(command)
            for event in game.decide(state, command, 1):
                state = game.evolve(state, event, 1)

    for command in (game.Create(game_id, 2), *map(game.Join, player_ids)):
        do(command)
    for _ in range(TURNS):
        if turn := state.turn:
            do(game.Draw(turn.seat, "stock"))
        if turn := state.turn:
            do(game.Discard(turn.seat, state.round.hands[turn.seat][0]))
    do(game.Forfeit(0))
    rami.tables.create(game_id, header, commands)


def add_games(rami: Services, portal_id: str, count: int) -> None:
    for _ in range(count // GAMES_A_PAIR):
        pair = [rami.store.players.enrol(portal_id, "Child", id, id).id for id in _two_ids()]
        for _ in range(GAMES_A_PAIR):
            play(rami, portal_id, pair)


def _two_ids() -> tuple[str, str]:
    return ids.new_id(), ids.new_id()


def do_the_workers_part(rami: Services) -> None:
    if rami.archive:
        list(rami.read_side.catch_up())
        for game_ids in chunked(rami.store.logs.ids(), archiving.BATCH):
            archiving.move(rami, rami.tables, archiving.load_all(rami.tables, game_ids))


class Cost(NamedTuple):
    seconds: float
    #: Of the command and the processes that it started, without Redis.
    cpu_seconds: float
    peak_bytes: int

    def __str__(self) -> str:
        memory = f"{self.peak_bytes / 2**20:.0f} MiB"
        return f"{self.seconds:.1f} s, {self.cpu_seconds:.1f} CPU-s, {memory}"


def measure(*args: object, **settings: object) -> Cost:
    """Run a `rami` command. Its memory is that of all its processes together."""
    began, peak = time.monotonic(), 0
    command = [str(part) for part in (BIN / "rami", *args)]
    with subprocess.Popen(command, env=environment(**settings), stdout=subprocess.DEVNULL) as run:
        while not (ended := os.wait4(run.pid, os.WNOHANG))[0]:
            peak = max(peak, resident_bytes_of(run.pid))
            time.sleep(0.05)
    _, status, usage = ended
    if status:
        raise click.ClickException(f"rami {args[0]} failed.")
    return Cost(time.monotonic() - began, usage.ru_utime + usage.ru_stime, peak)


def restores(source: Path, sizes: list[int], archive: bool) -> Iterator[tuple[Cost, str]]:
    """The release in `source` plays the games, backs them up and restores them, for each size."""
    with tempfile.TemporaryDirectory() as scratch, RedisServer(Path(scratch, "source")) as redis:
        folder, code = Path(scratch), {"PYTHONPATH": source, "RAMI_LOG_LEVEL": "error"}
        old = code | {"RAMI_REDIS_URL": redis.url, "RAMI_DATA_DIR": folder / "old"}
        if archive:
            old["RAMI_ARCHIVE_URL"] = f"sqlite:///{folder}/archive.sqlite3"
            old["RAMI_ARCHIVE_AFTER_SECONDS"] = 0
        for stored, count in pairwise([0, *sizes]):
            filling = [sys.executable, "-c", FILL, str(count - stored)]
            subprocess.run(filling, env=environment(**old), cwd=source, check=True)
            backing_up = measure("backup", backup := folder / f"backup-{count}", **old)
            size = sum(file.stat().st_size for file in backup.iterdir())
            with RedisServer(folder / f"target-{count}") as target:
                new = {"RAMI_REDIS_URL": target.url, "RAMI_DATA_DIR": folder / f"new-{count}"}
                restoring = measure("restore", backup, **code, **new)
            yield restoring, f"{size / count:,.0f} bytes each; backup {backing_up}"


@click.command(help=__doc__)
@click.option("--games", type=click.IntRange(10, 10**6), multiple=True, default=(10_000, 100_000))
@click.option("--archive", is_flag=True, help="Move the games to an SQLite archive first.")
@click.option("--compare", is_flag=True, help="Measure release 1.1 too, and give the ratio.")
def main(games: tuple[int, ...], archive: bool, compare: bool) -> None:
    click.echo(f"{hardware()}, {len(os.sched_getaffinity(0))} cores")
    sizes = sorted(set(games))
    with ExitStack() as stack:
        sources = {"1.1": stack.enter_context(release_1_1())} if compare else {}
        runs = {
            name: stack.enter_context(closing(restores(source, sizes, archive)))
            for name, source in (sources | {"now": CHECKOUT}).items()
        }
        for count in sizes:
            costs = {}
            for name, run in runs.items():
                costs[name], backup = next(run)
                click.echo(f"{name}: {count:,} games, {backup}; restore {costs[name]}")
            if compare:
                then, now = costs["1.1"], costs["now"]
                click.echo(
                    f"A restore is {then.seconds / now.seconds:.2f} times as fast as in 1.1, and"
                    f" {then.cpu_seconds / now.cpu_seconds:.2f} times in CPU-seconds."
                )


if __name__ == "__main__":
    main()
