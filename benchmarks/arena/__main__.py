"""The arena's command line."""

import sys
from collections.abc import Iterable, Iterator
from typing import Literal

import click

from benchmarks.arena.match import PLAYERS, Match, Outcome
from benchmarks.arena.report import HEADER, row
from service.game import LEVELS

#: Each level with two players, then with its most.
TABLES = [(1, 2), (2, 2), (3, 2), (1, 3), (2, 4), (3, 3)]

NAMES = click.Choice(list(PLAYERS))


@click.command(context_settings={"show_default": True})
@click.option("--bot", type=NAMES, multiple=True, default=["hard"], help="Who is measured.")
@click.option("--against", type=NAMES, multiple=True, default=["baseline"], help="Other seats.")
@click.option("--level", type=click.IntRange(1, 3), help="Only this level.")
@click.option("--players", type=click.IntRange(2, 4), help="Only tables of this size.")
@click.option("--rounds", type=click.IntRange(min=1), default=4000, help="Rounds for each row.")
@click.option("--seed", default=1, help="The same seed plays the same rounds.")
@click.option("--turn-over", type=click.Choice(["keep_order", "shuffle"]), default="keep_order")
def main(
    bot: tuple[str, ...],
    against: tuple[str, ...],
    level: int | None,
    players: int | None,
    rounds: int,
    seed: int,
    turn_over: Literal["keep_order", "shuffle"],
) -> None:
    """Play bots against each other, and print rates with 95% intervals as a Markdown table.

    --bot and --against may be repeated. Progress goes to standard error.
    """
    tables = _tables(level, players)
    click.echo(HEADER)
    for match in (Match(b, a, *t, turn_over) for b in bot for a in against for t in tables):
        click.echo(row(match, _with_progress(match, match.play(rounds, seed), rounds)))


def _tables(level: int | None, players: int | None) -> list[tuple[int, int]]:
    tables = TABLES
    if players:
        tables = [(each.number, players) for each in LEVELS.values() if players <= each.max_players]
    if tables := [table for table in tables if level in (None, table[0])]:
        return tables
    raise click.UsageError(f"Level {level} is not played by {players} players.")


def _with_progress(match: Match, outcomes: Iterable[Outcome], rounds: int) -> Iterator[Outcome]:
    """On a terminal, one line that is rewritten and then cleared. In a log, a line each tenth."""
    label = f"{match.bot} against {match.against}, level {match.level}, {match.players} players"
    on_terminal, clear_line = sys.stderr.isatty(), "\r\x1b[K"
    for played, outcome in enumerate(outcomes, start=1):
        progress = f"{label}: {played} of {rounds} rounds"
        if on_terminal:
            click.echo(clear_line + (progress if played < rounds else ""), err=True, nl=False)
        elif played * 10 % rounds < 10:
            click.echo(progress, err=True)
        yield outcome


if __name__ == "__main__":
    main(prog_name="python -m benchmarks.arena")
