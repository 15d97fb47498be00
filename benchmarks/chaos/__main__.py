"""python -m benchmarks.chaos [--faults N] [--seed N] [--tables N] [--keep FOLDER]"""

import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

import click

from benchmarks.chaos import checks
from benchmarks.chaos.faults import Chaos


@click.command()
@click.option("--faults", type=click.IntRange(1), default=104, show_default=True)
@click.option("--seed", default=1, show_default=True, help="Fixes the faults and their order.")
@click.option("--tables", type=click.IntRange(1, 100), default=8, show_default=True)
@click.option(
    "--keep",
    type=click.Path(file_okay=False, path_type=Path),
    help="Keep the processes' logs and Redis's files, in a new folder under this one.",
)
def main(faults, seed, tables, keep):
    """Play while processes are killed and replies lost. Exits with 1 if a check fails."""
    began = time.monotonic()
    with ExitStack() as exits:
        if keep:
            keep.mkdir(parents=True, exist_ok=True)
        folder = (
            tempfile.mkdtemp(dir=keep)
            if keep
            else exits.enter_context(tempfile.TemporaryDirectory())
        )
        chaos = Chaos(exits, Path(folder), seed)
        chaos.site.start_playing(seed, tables)
        for number, fault in enumerate(chaos.schedule(faults), start=1):
            click.echo(f"{number}/{faults} {_words(fault.__name__)}", err=True)
            chaos.inflict(fault)
        evidence = chaos.evidence()
    failures = checks.failures(evidence)
    _show(f"{chaos.done.total()} faults in {time.monotonic() - began:.0f} s", chaos.done)
    _show("Play", _play(chaos.site.crowd, evidence))
    names = [check.__name__ for check in checks.CHECKS]
    _show("Checks", {name: len(failures.get(name, ())) for name in names})
    for name, found in failures.items():
        click.echo(f"FAILED, {_words(name)}: {'; '.join(found[:5])}")
    sys.exit(1 if failures else 0)


def _play(crowd, evidence):
    events = Counter(event["type"] for log in evidence.logs.values() for event in log)
    return {
        "games": len(evidence.records),
        "events": events.total(),
        "acknowledged moves": crowd.moves,
        "timeouts": events["timed_out"],
        "old requests sent again": crowd.repeats,
        **{f"retries after {cause}": count for cause, count in crowd.caller.retries.items()},
        "games archived": len(evidence.holdings.archived),
        "webhooks received": len(evidence.webhooks),
    }


def _show(title, counts):
    click.echo(title)
    for name, count in counts.items():
        click.echo(f"{count:>8,}  {_words(name)}")


def _words(name):
    return name.replace("_", " ")


if __name__ == "__main__":
    main()
