"""The audit's last line, and its exit status."""

import sys
from collections import Counter
from typing import NoReturn

import click

from service.audit.report.answers import unchecked
from service.audit.report.conclusions import conclude
from service.audit.report.page import Words
from service.audit.report.tally import Tally
from service.cli.verdicts import EXIT_CODES, Kind, bot_turns_text

_UNLIKELY_LUCK = 3


class Summary:
    def __init__(self) -> None:
        self.counts, self.luck = Counter[Kind](), conclude(Tally())

    @property
    def exit_status(self) -> int:
        """Gravest first: a proven fault, strong evidence of one, and what could not be judged."""
        if self.counts["not_sound"]:
            return EXIT_CODES["not_sound"]
        if self.luck.flagged:
            return _UNLIKELY_LUCK
        return max(EXIT_CODES[kind] for kind in self.counts)

    def give_up(self, why: str) -> NoReturn:
        """Click would exit with 1, which says that a game is not sound."""
        click.echo(f"The audit did not finish. {why}", err=True)
        self.counts["unreadable"] += 1
        sys.exit(self.exit_status)

    def last_line(self, total: Tally) -> str:
        say, parts = Words("en"), [str(self)]
        if total.bot_turns.total():
            parts.append(bot_turns_text(total.bot_turns))
        if self.luck.flagged or self.luck.enough_games:
            finding = "are UNLIKELY TO BE CHANCE" if self.luck.flagged else "look like chance"
            parts.append(f"The deals of {say.games(self.luck.games)} {finding}.")
        return " ".join([*parts, say.not_checked(unchecked(total, self.luck))]).rstrip()

    def __str__(self) -> str:
        counts = self.counts
        not_covered = f", {counts['not_covered']:,} not covered" if counts["not_covered"] else ""
        return (
            f"{counts.total():,} checked: {counts['sound']:,} sound,"
            f" {counts['not_sound']:,} not sound, {counts['unreadable']:,} unreadable{not_covered}."
        )
