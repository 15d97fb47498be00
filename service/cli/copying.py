"""What `rami backup` and `rami restore` share: the way to the data, and how they fail."""

import signal
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import click

from service.backup.errors import BackupError
from service.cli.private_redis import HOW_TO_GET_REDIS, start_private_redis
from service.cli.progress import Progress
from service.cli.store import failures_in_one_line
from service.cli.supervisor import Supervisor, on_stop_signals
from service.runtime.settings import Settings


@contextmanager
def own_redis(settings: Settings) -> Iterator[str]:
    """Run the data folder's Redis, as `rami serve` would, and give its URL."""
    with ExitStack() as exits, Supervisor(settings.data_dir) as supervisor:
        servers = start_private_redis(supervisor, settings, exits)
        if servers.is_fake:
            raise BackupError(f"Without Redis nothing would be kept. {HOW_TO_GET_REDIS}")
        # The supervisor only notes signals, for a loop that does not run here.
        on_stop_signals(signal.default_int_handler)
        yield servers.store_url
        return
    raise click.Abort  # The supervisor has swallowed a signal that came while Redis was starting.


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
