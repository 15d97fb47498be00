"""What `rami backup` and `rami restore` share."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

from service.cli.progress import Progress
from service.cli.store import failures_in_one_line
from service.cli.supervisor import on_stop_signals


@contextmanager
def long_copy() -> Iterator[Progress]:
    """Every expected failure becomes one line, and a signal still lets the copy tidy up."""
    progress = Progress()
    on_stop_signals(signal.default_int_handler)
    try:
        with failures_in_one_line():
            yield progress
    finally:
        progress.clear()
