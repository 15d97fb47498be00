"""One caller does their worst, and an unrelated table is timed meanwhile. Linux only.

    python -m benchmarks.neighbours [ROW]... [--events 88000]

Each row gets a new Redis, API process and worker, all on one core. With no ROW, all are run.
The exit status is 1 if a figure misses its target.
"""

import signal
from functools import partial

import click

from benchmarks import rig
from benchmarks.neighbours import audit, bots, floods, long_logs, refusals, tables

ROWS = {
    "bots": bots.measure,
    "refusals": refusals.measure,
    "long-logs": long_logs.measure,
    "pipelining": floods.measure_pipelining,
    "overload": floods.measure_overload,
    "tables": tables.measure,
    "audit": audit.measure,
}


@click.command(help=__doc__)
@click.argument("names", metavar=f"[{'|'.join(ROWS)}]...", nargs=-1, type=click.Choice(list(ROWS)))
@click.option(
    "--events",
    type=click.IntRange(1000, 88_000),
    default=88_000,
    show_default=True,
    help="The length of the long log.",
)
def main(names: tuple[str, ...], events: int) -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the servers are stopped.
    click.echo(rig.hardware())
    rows, misses = ROWS | {"long-logs": partial(long_logs.measure, events)}, 0
    for name in names or rows:
        click.echo(f"\n{name}")
        for figure in rows[name]():
            click.echo(f"  {figure}")
            misses += figure.is_miss
    click.echo(f"\nTargets missed: {misses}.")
    raise SystemExit(bool(misses))


if __name__ == "__main__":
    main()
