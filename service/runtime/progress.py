"""Signs of life on standard error, for a run long enough to need them."""

import sys
from collections.abc import Iterable
from typing import Any, TypeVar

from tqdm import tqdm

T = TypeVar("T")

QUIET_SECONDS = 2
#: A terminal's line is written over, but a log keeps every one.
SECONDS_BETWEEN_LOG_LINES = 10


def progress(
    items: Iterable[T], doing: str, total: int | None = None, pause: float = 0.1, **options: Any
) -> "tqdm[T]":
    """`pause` is the least time between two updates on a terminal."""
    pause = pause if sys.stderr.isatty() else SECONDS_BETWEEN_LOG_LINES
    return tqdm(items, doing, total, leave=False, delay=QUIET_SECONDS, mininterval=pause, **options)
