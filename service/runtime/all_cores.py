"""Sharing batches of work among processes, with the answers in order and only a few in memory."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from typing import TypeVar

B = TypeVar("B")
R = TypeVar("R")

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
#: Starting processes takes about as long as doing this many batches, so small jobs start none.
_BATCHES_ALONE = 2


class AllCores(ProcessPoolExecutor):
    def __init__(self, at_most: int | None = None) -> None:
        self._cores = min(CORES, at_most or CORES)
        super().__init__(self._cores, multiprocessing.get_context("spawn"), _start)

    def in_order(
        self,
        work: Callable[[B], R],
        batches: Iterable[B],
        alone: Callable[[B], object] | None = None,
    ) -> Iterator[R]:
        """`Executor.map` would read every batch before it gave the first answer.

        A batch that must be `alone` is done in this process, once those before it are finished.
        """
        waiting = deque[Future[R]]()
        for number, batch in enumerate(batches):
            here = number < _BATCHES_ALONE or self._cores == 1 or (alone and alone(batch))
            while len(waiting) > (0 if here else 2 * self._cores):
                yield waiting.popleft().result()
            if here:
                yield work(batch)
            else:
                waiting.append(self.submit(work, batch))
        while waiting:
            yield waiting.popleft().result()


def _start() -> None:
    """However the command ends, its processes end too, and print no traceback."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=_end_with_the_command, daemon=True).start()


def _end_with_the_command() -> None:
    if command := multiprocessing.parent_process():
        command.join()
        os._exit(1)
