"""How often the audit's report raises an alarm: `python -m benchmarks.arena.alarms --help`."""

from collections.abc import Iterable
from itertools import islice

import click

from benchmarks.arena.match import PLAYERS
from benchmarks.arena.operators import Played, Portal
from benchmarks.arena.report import rate
from service.audit.report import Tally, tally_of
from service.audit.report.conclusions import conclude
from service.bots import BOTS


def tally(games: Iterable[Played]) -> Tally:
    total = Tally()
    for game in games:
        total += tally_of(*game)
    return total


@click.command(context_settings={"show_default": True})
@click.option("--server", type=click.Choice(["honest", "tries-seeds"]), default="tries-seeds")
@click.option("--child", type=click.Choice(list(PLAYERS)), default="normal")
@click.option("--bot", type=click.Choice(list(BOTS)), default="normal")
@click.option("--level", type=click.IntRange(1, 3), default=1)
@click.option("--games", type=click.IntRange(min=1), default=200, help="Games in each set.")
@click.option("--sets", type=click.IntRange(min=1), default=100)
@click.option("--seed", default=1, help="The same seed plays the same games.")
def main(server, child, bot, level, games, sets, seed) -> None:
    """Play sets of games between a child and a bot, and count the sets whose deals are flagged."""
    portal = Portal(level, child, bot)
    serve = portal.honest_games if server == "honest" else portal.games_tried_until_the_bot_won
    played = serve(str(seed))
    flagged = sum(conclude(tally(islice(played, games))).flagged for _ in range(sets))
    click.echo(f"{flagged} of {sets} sets flagged. In %: {rate(flagged, sets)}")


if __name__ == "__main__":
    main(prog_name="python -m benchmarks.arena.alarms")
