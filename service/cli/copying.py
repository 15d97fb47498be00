"""What `rami backup` and `rami restore` share."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

from service.backup.pacing import ShowProgress
from service.cli.store import failures_in_one_line
from service.cli.supervisor import on_stop_signals
from service.runtime.progress import progress


@contextmanager
def long_copy() -> Iterator[ShowProgress]:
    """Every expected failure becomes one line, and a signal still lets the copy tidy up."""

    def show(text: str) -> None:
        line.set_description_str(text, refresh=False)
        line.update()

    on_stop_signals(signal.default_int_handler)
    line = progress(range(0), "", bar_format="{desc}", miniters=1)
    with failures_in_one_line(), line:
        yield show
