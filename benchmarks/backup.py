"""Do `rami backup` and `rami restore` run in flat memory, and how long do they take? Linux only.

    python -m benchmarks.backup [--games 10000 --games 100000] [--archive]

The games are one portal's, of about 45 events each, with a new pair of players for every ten.
"""

import re
import subprocess
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import click
from more_itertools import chunked

from benchmarks.rig import hardware
from service import game, ids
from service.application.ageing import archiving
from service.application.lobby.opening import new_seed
from service.application.services import Services
from service.application.wiring import wire
from service.audit.keyring import Keyring
from service.game.table import Header, Table
from service.runtime.settings import Settings
from service.store import Store
from tests.processes import BIN, RedisServer, environment

TURNS = 20
GAMES_A_PAIR = 10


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
    if archive := rami.archive:
        list(rami.read_side.catch_up())
        for game_ids in chunked(rami.store.logs.ids(), archiving.BATCH):
            archiving.move(rami, archive, archiving.load_all(rami, game_ids))


def measure(*args: object, **settings: object) -> str:
    """Run a `rami` command. Its peak memory is the kernel's count, read until the process ends."""
    began, peak = time.monotonic(), 0
    command = [str(part) for part in (BIN / "rami", *args)]
    with subprocess.Popen(command, env=environment(**settings), stdout=subprocess.DEVNULL) as run:
        while run.poll() is None:
            time.sleep(0.02)
            with suppress(OSError):
                if found := re.search(
                    r"VmHWM:\s*(\d+)", Path(f"/proc/{run.pid}/status").read_text()
                ):
                    peak = int(found[1])
    if run.returncode:
        raise click.ClickException(f"rami {args[0]} failed.")
    return f"{args[0]} {time.monotonic() - began:.1f} s and {peak / 1024:.0f} MiB"


@click.command(help=__doc__)
@click.option("--games", type=click.IntRange(10, 10**6), multiple=True, default=(10_000, 100_000))
@click.option("--archive", is_flag=True, help="Move the games to an SQLite archive first.")
def main(games: tuple[int, ...], archive: bool) -> None:
    click.echo(hardware())
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        source = stack.enter_context(RedisServer(folder / "source"))
        old = {"RAMI_REDIS_URL": source.url, "RAMI_DATA_DIR": str(folder / "old")}
        if archive:
            old["RAMI_ARCHIVE_URL"] = f"sqlite:///{folder}/archive.sqlite3"
            old["RAMI_ARCHIVE_AFTER_SECONDS"] = "0"
        rami = wire(settings := Settings.from_env(old), Store.open(source.url))
        Keyring.open(settings.signing_keys_file)
        issued = rami.store.portals.create("Acme", None, rami.store.clock.now())
        assert issued
        stored = 0
        for count in sorted(games):
            add_games(rami, issued.portal.id, count - stored)
            do_the_workers_part(rami)
            stored, backup = count, folder / f"backup-{count}"
            backing_up = measure("backup", backup, **old)
            size = sum(file.stat().st_size for file in backup.iterdir())
            with RedisServer(folder / f"target-{count}") as target:
                new = {"RAMI_REDIS_URL": target.url, "RAMI_DATA_DIR": folder / f"new-{count}"}
                restoring = measure("restore", backup, RAMI_LOG_LEVEL="error", **new)
            click.echo(
                f"{count:,} games, {size / count:,.0f} bytes each: {backing_up}, {restoring}"
            )


if __name__ == "__main__":
    main()
