"""Signs of life on standard error, for a run long enough to need them."""

import sys
from time import monotonic

import click

_QUIET_SECONDS = 2.0
_SECONDS_BETWEEN_LINES = 10.0
_ERASE_LINE = "\r\x1b[K"


class Progress:
    """On a terminal, one line that is written over. Elsewhere, a line now and then."""

    def __init__(self) -> None:
        self._due = monotonic() + _QUIET_SECONDS
        self._on_screen = False

    def show(self, text: str) -> None:
        if (now := monotonic()) < self._due:
            return
        if sys.stderr.isatty():
            click.echo(_ERASE_LINE + text, err=True, nl=False)
            self._on_screen = True
        else:
            click.echo(text, err=True)
            self._due = now + _SECONDS_BETWEEN_LINES

    def clear(self) -> None:
        if self._on_screen:
            click.echo(_ERASE_LINE, err=True, nl=False)
            self._on_screen = False
