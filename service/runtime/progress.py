"""Signs of life on standard error, for a run long enough to need them."""

import sys
from collections.abc import Iterable
from typing import Any, TypeVar

from tqdm import tqdm

T = TypeVar("T")

QUIET_SECONDS = 2
#: A terminal's line is written over, but a log keeps every one.
SECONDS_BETWEEN_LOG_LINES = 10


def progress(items: Iterable[T], doing: str, **options: Any) -> "tqdm[T]":
    pause = 0 if sys.stderr.isatty() else SECONDS_BETWEEN_LOG_LINES
    return tqdm(items, doing, leave=False, delay=QUIET_SECONDS, mininterval=pause, **options)
