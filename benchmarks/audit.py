"""How fast `rami audit` is, and whether its memory is flat. Linux only.

    python -m benchmarks.audit [--games N] [--no-bots]

First, for each bot and level, how many games between it and a simulated child one core checks in a
second. Then one bundle of a portal's games is downloaded beside a player, and audited with a
report. `normal` bots play those, at every level and table size, and Redis needs about 7 KB for
each. A tenth of them is measured first, to compare the memory. `--games 0` leaves the bundle out.
"""

import json
import os
import random
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path
from urllib.request import Request, urlopen

import click

from benchmarks import rig as rigs
from benchmarks.arena.operators import Portal
from service import game as g
from service.bots.turn import bot_turn
from service.cli.auditing.judge import Checks, judge
from service.cli.auditing.pieces import Piece
from service.eventsourcing import chain
from service.eventsourcing.event_store import Append
from service.game.table import Header, chained
from service.store import Store
from service.store.logs.feed import Fact
from tests.audit.exports import KEYRING, make_export
from tests.clients import Client
from tests.processes import BIN, wait_for

TARGET_EVENTS_PER_SECOND = 10_000
TABLES = [(n, players) for n in g.LEVELS for players in range(2, g.LEVELS[n].max_players + 1)]
ALL_CORES = os.sched_getaffinity(0)
#: How many games are timed for each bot, at each level.
SAMPLES: dict[g.Difficulty, int] = {"easy": 300, "normal": 300, "hard": 50}
MOST_MEMORY_GROWTH = 1.25


@click.command(help=__doc__)
@click.option("--games", default=100_000, show_default=True, type=click.IntRange(min=0))
@click.option("--bots/--no-bots", default=True, help="As for `rami audit`.")
def main(games: int, bots: bool) -> None:
    click.echo(f"{rigs.hardware()}, {len(ALL_CORES)} cores")
    for bot in SAMPLES if bots else ():
        rates = (f"level {level} {games_a_second(bot, level):,.1f}" for level in g.LEVELS)
        click.echo(f"Games against `{bot}` per CPU-second: {', '.join(rates)}")
    if games:
        measure_a_bundle(max(games, 100), bots)


def games_a_second(bot: g.Difficulty, level: int) -> float:
    # Another process plays them, or the bots' caches would already hold every position.
    with ProcessPoolExecutor(1) as other:
        exports = other.submit(exports_against, bot, level).result()
    began = time.process_time()
    verdicts = {judge(Checks(), Piece("-", None, text)).verdict.verdict for text in exports}
    if verdicts != {"sound"}:
        raise click.ClickException(f"An honest game against `{bot}` did not pass the audit.")
    return len(exports) / (time.process_time() - began)


def exports_against(bot: g.Difficulty, level: int) -> list[str]:
    played = islice(Portal(level, bot=bot).honest_games("audit"), SAMPLES[bot])
    return [
        json.dumps(make_export(log[0].event.game_id, seed, log, KEYRING)) for seed, log in played
    ]


def measure_a_bundle(games: int, bots: bool) -> None:
    with tempfile.TemporaryDirectory() as scratch, rigs.running() as rig:
        folder, store, events, played = Path(scratch), Store.open(rig.redis.url), 0, 0
        issued = store.portals.create("School", None, store.clock.now())
        portal = rig.api.client.with_token(issued.secrets["key"], issued.portal.id)
        (folder / "keys.json").write_text(portal.get("/v1/signing-keys").text)
        options, peaks = ["--report", "report.html"] if bots else ["--no-bots"], []
        for size in (games // 10, games):
            os.sched_setaffinity(0, ALL_CORES)
            events += fill(rig.redis.url, portal.id, range(played, size))
            played = size
            wait_for(lambda: portal.get("/v1/ledger/checkpoint").status == 200, 3600)
            os.sched_setaffinity(0, {rigs.CLIENT_CORE})
            click.echo(f"{size:,} games, {events:,} events")
            click.echo(f"  download: {download(rig, portal, folder / 'month.jsonl.gz', size)}")
            os.sched_setaffinity(0, ALL_CORES)
            seconds, cpu_seconds, peak = audit(folder, size, options)
            peaks.append(peak)
            click.echo(
                f"  audit: {seconds:.1f} s, {size / seconds:,.0f} games/s,"
                f" {events / cpu_seconds:,.0f} events/CPU-s, processes {peak / 2**20:.1f} MiB"
            )
    # A small audit starts no other process.
    if games >= 10_000 and peaks[1] > MOST_MEMORY_GROWTH * peaks[0]:
        raise click.ClickException("The audit's memory grows with the number of games.")
    if not bots and events / cpu_seconds < TARGET_EVENTS_PER_SECOND:
        raise click.ClickException(f"Below the target of {TARGET_EVENTS_PER_SECOND:,} events/s.")


def download(rig: rigs.Rig, portal: Client, path: Path, size: int) -> str:
    def save() -> None:
        headers = portal.auth | {"Accept-Encoding": "gzip"}
        request = Request(f"{portal.url}/v1/ledger/bundle", headers=headers)
        with urlopen(request) as answer, path.open("wb") as file:
            shutil.copyfileobj(answer, file)

    waits = neighbours_waits(rig.api.client)
    before = [next(waits) for _ in range(50)]
    with ThreadPoolExecutor(1) as thread:
        began, during, peak, saving = time.monotonic(), list[float](), 0, thread.submit(save)
        while not (during and saving.done()):
            during.append(next(waits))
            if len(during) % 50 == 1:
                peak = max(peak, rig.resident_bytes()["api"])
        saving.result()
    rate = size / (time.monotonic() - began)
    return (
        f"{rate:,.0f} games/s, {path.stat().st_size / size:,.0f} bytes a game,"
        f" API {peak / 2**20:.1f} MiB; a player waits {rigs.percentile(during, 0.99):.0f} ms at"
        f" p99, against {rigs.percentile(before, 0.99):.0f} ms before"
    )


def neighbours_waits(client: Client) -> Iterator[float]:
    """In milliseconds, as a guest reads a game up to fifty times a second."""
    guest = client.player()
    game = guest.create()
    while True:
        began = time.monotonic()
        guest.game(game)
        yield (time.monotonic() - began) * 1000
        time.sleep(0.02)


def audit(folder: Path, size: int, options: list[str]) -> tuple[float, float, int]:
    """Its seconds, the CPU-seconds of all its processes, and their peak bytes together."""
    command = [BIN / "rami", "audit", "month.jsonl.gz", "--keys", "keys.json", *options]
    began, pipes = time.monotonic(), {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=folder, **pipes) as process:
        sound = peak = 0
        for line in process.stdout:
            sound += b": sound, origin verified. Game " in line
            if sound % 500 == 1 or sound == size - 1:
                peak = max(peak, resident_bytes_of(process.pid))
        _, status, usage = os.wait4(process.pid, 0)
    # Status 3 is a false alarm about luck, which one honest bundle in a hundred may raise.
    if os.waitstatus_to_exitcode(status) not in (0, 3) or sound != size:
        raise click.ClickException(f"Only {sound:,} of {size:,} honest games passed the audit.")
    return time.monotonic() - began, usage.ru_utime + usage.ru_stime, peak


def resident_bytes_of(pid: int) -> int:
    """With its children. `ru_maxrss` would start from the memory of the process that forked it."""
    with suppress(OSError):
        pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
        children = map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split())
        return pages * os.sysconf("SC_PAGE_SIZE") + sum(map(resident_bytes_of, children))
    return 0


def fill(redis_url: str, portal_id: str, numbers: range) -> int:
    """Store these games and note them for the ledger. Gives their number of events."""
    batches = [numbers[start : start + 250] for start in range(0, len(numbers), 250)]
    with ProcessPoolExecutor() as pool:
        return sum(pool.map(partial(store_games, redis_url, portal_id), batches))


def store_games(redis_url: str, portal_id: str, numbers: range) -> int:
    store, events = Store.open(redis_url), 0
    for number in numbers:
        game_id, seed = f"{number:020x}", g.Seed(random.Random(number).randbytes(32))
        entries = play(g.Create(game_id, *TABLES[number % len(TABLES)]), seed, store.clock.now())
        store.logs.append(Append(game_id, Header(seed, portal_id), 0, "", entries))
        store.feed.note([Fact("ended", portal_id, game_id, entries[-1].hash)], store.clock.now())
        events += len(entries)
    return events


def play(creation: g.Create, seed: g.Seed, now: int) -> list[chain.Entry]:
    game, commands = g.Game(seed), [creation, g.Start("normal")]
    entries: list[chain.Entry] = []
    while True:
        draft = g.Draft(game, now := now + 1700)
        for command in commands:
            g.play(draft, command)
        previous = entries[-1].hash if entries else chain.origin(creation.game_id)
        entries += chained(seed, previous, game.version, draft.events, now)
        if (game := draft.game).result:
            return entries
        commands = bot_turn(game, ())


if __name__ == "__main__":
    main()
