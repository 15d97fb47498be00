"""The audit's progress bar, its last line, and its exit status."""

import io
import sqlite3
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager

import click

from service.audit.quoting import printable
from service.audit.report.answers import unchecked
from service.audit.report.conclusions import conclude
from service.audit.report.tally import Tally
from service.audit.report.wording import Words
from service.cli.auditing.judge import Judged
from service.cli.verdicts import EXIT_CODES, Kind, Verdict, bot_turns_text
from service.runtime.progress import progress

_UNLIKELY_LUCK = 3


class Summary:
    def __init__(self, total_bytes: int | None) -> None:
        self.counts, self.luck = Counter[Kind](), conclude(Tally())
        self._bytes_judged, self._total_bytes = 0, total_bytes

    @property
    def exit_status(self) -> int:
        """Gravest first: a proven fault, strong evidence of one, and what could not be judged."""
        if self.counts["not_sound"]:
            return EXIT_CODES["not_sound"]
        if self.luck.flagged:
            return _UNLIKELY_LUCK
        return max((EXIT_CODES[kind] for kind in self.counts), default=0)

    def metering(self, pieces: Iterable[Judged]) -> Iterator[Judged]:
        """The bar follows the files' bytes, since their games cannot be counted beforehand."""
        for piece in pieces:
            self._bytes_judged += piece.bytes_read
            yield piece

    def counting(self, verdicts: Iterable[Verdict]) -> Iterator[Verdict]:
        """The progress line is out of the way while each is printed."""
        total = self._total_bytes
        form = "{percentage:3.0f}%|{bar}| {remaining} left. {desc}" if total else "{desc}"
        with progress(
            verdicts, "", total, pause=0, bar_format=form, miniters=0, smoothing=0
        ) as line:
            is_shown = None
            for verdict in verdicts:
                self.counts[verdict.verdict] += 1
                if is_shown:
                    line.clear()
                yield verdict
                line.set_description_str(f"So far, {self}", refresh=False)
                is_shown = line.update(min(self._bytes_judged, total or 0) - line.n)

    @contextmanager
    def to_the_end(self) -> Iterator[None]:
        """If the block fails, click would exit with 1, which says that a game is not sound."""
        try:
            yield
            return
        except (BrokenExecutor, MemoryError):
            why = "It ran out of memory, or one of its processes was killed."
        except sqlite3.Error as error:
            why = f"Its temporary file failed: {error}. Set TMPDIR."
        except OSError as error:
            why = f"Cannot write {printable(error.filename or 'its output')}: {error.strerror}."
            # Python would try again as it exits, and fail with a status of its own.
            sys.stdout = io.StringIO()
        except KeyboardInterrupt:
            why = "It was interrupted."
        click.echo(f"The command did not finish. {why}", err=True)
        self.counts["unreadable"] += 1
        sys.exit(self.exit_status)

    def last_line(self, total: Tally) -> str:
        say, parts = Words("en"), [str(self)]
        if total.bot_turns.total():
            parts.append(bot_turns_text(total.bot_turns))
        if self.luck.flagged or self.luck.enough_games:
            finding = "are UNLIKELY TO BE CHANCE" if self.luck.flagged else "look like chance"
            parts.append(f"The deals of {say.games(self.luck.games)} {finding}.")
        if gaps := say.gaps(unchecked(total, self.luck)):
            parts.append(f"{say('not_checked')} {'; '.join(gaps)}.")
        return " ".join(parts)

    def __str__(self) -> str:
        counts = self.counts
        not_covered = f", {counts['not_covered']:,} not covered" if counts["not_covered"] else ""
        return (
            f"{counts.total():,} checked: {counts['sound']:,} sound,"
            f" {counts['not_sound']:,} not sound, {counts['unreadable']:,} unreadable{not_covered}."
        )
