"""`rami turns`: every turn of exported games as CSV, with no server."""

import csv
import sys
from collections.abc import Sequence

import click

from service.cli import export_files
from service.cli.auditing.all_cores import judge_all
from service.cli.auditing.compare import Comparison
from service.cli.auditing.judge import Checks
from service.cli.auditing.pieces import bytes_in, pieces_of
from service.cli.auditing.summary import Summary
from service.coach.rows import COLUMNS, Row


@click.command()
@export_files.files_argument
def turns(paths: Sequence[str]) -> None:
    """Write a row of CSV for each turn, with the coach's verdicts.

    Each FILE is an export, a bundle, a player's data, a folder of them, or - for standard input. A
    game that cannot be used is left out, and named on standard error. The exit status is then 1 if
    any game is not sound, and otherwise 2.
    """
    rows = list[Row]()
    comparison = Comparison(None, lambda game: rows.extend(game.rows))
    summary = Summary(bytes_in(paths))
    checks = Checks(replays_bots=False, makes_rows=True)
    judged = summary.metering(judge_all(checks, pieces_of(paths, (), comparison.given_up)))
    table = csv.writer(sys.stdout, lineterminator="\n")
    with summary.to_the_end():
        table.writerow(COLUMNS)
        for verdict in summary.counting(comparison.verdicts(judged, ())):
            table.writerows(rows)
            rows.clear()
            sys.stdout.flush()
            if verdict.verdict != "sound":
                click.echo(str(verdict), err=True)
    sys.exit(summary.exit_status)
