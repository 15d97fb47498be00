"""Events that `rami audit` checks per CPU-second, and its memory as the number of files grows.

    python -m benchmarks.audit [--files N]

The whole command is measured: finding and reading the files, every check with `--keys`, and
printing. The files are copies of games that `normal` bots play at every level and table size.
"""

import json
import os
import random
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stderr, redirect_stdout
from itertools import cycle, islice
from pathlib import Path

import click

from service import game as g
from service.audit.export import make_export
from service.audit.keyring import Keyring
from service.bots import BOTS, sight_of
from service.cli.audit import audit
from service.eventsourcing import chain
from service.game.table import chained

DISTINCT_GAMES = 140
TARGET_EVENTS_PER_SECOND = 10_000
TABLES = [(n, players) for n in g.LEVELS for players in range(2, g.LEVELS[n].max_players + 1)]


@click.command()
@click.option("--files", default=5000, show_default=True, type=click.IntRange(min=100))
def main(files: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        root, sizes = Path(scratch), [files // 100, files // 10, files]
        # Played in another process, so that the peak memory of this one is the audit's.
        with ProcessPoolExecutor(1) as pool:
            totals = pool.submit(write_exports, root, sizes).result()
        click.echo(f"{'files':>7} {'events':>10} {'events/CPU-s':>13} {'peak memory':>12}")
        for size, events in zip(sizes, totals, strict=True):
            rate = events / cpu_seconds_to_audit(root / str(size), root / "keys.json")
            click.echo(f"{size:>7,} {events:>10,} {rate:>13,.0f} {peak_mebibytes():>8.1f} MiB")
    if rate < TARGET_EVENTS_PER_SECOND:
        raise click.ClickException(f"Below the target of {TARGET_EVENTS_PER_SECOND:,} events/s.")


def cpu_seconds_to_audit(folder: Path, keys: Path) -> float:
    started = time.process_time()
    with open(os.devnull, "w") as nowhere, redirect_stdout(nowhere), redirect_stderr(nowhere):
        try:
            audit.main([str(folder), "--keys", str(keys)])
        except SystemExit as exit:
            if exit.code:
                raise click.ClickException("An honest game failed the audit.") from None
    return time.process_time() - started


def peak_mebibytes() -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 2**20


def write_exports(root: Path, sizes: list[int]) -> list[int]:
    """Make one folder of each size, and give the number of events in each."""
    keyring = Keyring.generate()
    (root / "keys.json").write_text(json.dumps(keyring.public_jwks()))
    exports = [make_export(*play(number), keyring) for number in range(DISTINCT_GAMES)]
    totals = []
    for size in sizes:
        (folder := root / str(size)).mkdir()
        chosen = list(islice(cycle(exports), size))
        for number, export in enumerate(chosen):
            (folder / f"{number}.json").write_text(json.dumps(export))
        totals.append(sum(len(export["events"]) for export in chosen))
    return totals


def play(number: int) -> tuple[str, g.Seed, list[chain.Entry]]:
    game_id, seed = f"game{number}", g.Seed(random.Random(number).randbytes(32))
    game, now = g.Game(seed), 1_800_000_000_000 + number * 3_600_000
    entries: list[chain.Entry] = []
    command: g.Command = g.Create(game_id, *TABLES[number % len(TABLES)])
    while True:
        draft = g.Draft(game, now := now + 1700)
        g.play(draft, command)
        previous = entries[-1].hash if entries else chain.origin(game_id)
        entries += chained(seed, previous, game.version, draft.events, now)
        if (game := draft.game).result:
            return game_id, seed, entries
        command = bots_move(game, entries)


def bots_move(game: g.Game, entries: list[chain.Entry]) -> g.Command:
    if (turn := game.turn) is None:
        return g.Start("normal")
    this_round = [entry.event for entry in entries[game.round.dealt_version - 1 :]]
    bot, sight = BOTS["normal"](game.version), sight_of(game, turn.seat, this_round)
    if turn.phase == "draw":
        return g.Draw(turn.seat, bot.choose_pile(sight))
    return g.Discard(turn.seat, bot.choose_discard(sight))


if __name__ == "__main__":
    main()
