"""Judging pieces on every core, in their order, with only a few of them in memory."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor

from more_itertools import constrained_batches

from service.cli.auditing.judge import Checks, Judged, judge
from service.cli.auditing.pieces import Piece

#: In characters: some fifty games, enough to be worth the trip to another process.
_BATCH_SIZE = 500_000
_PIECES_IN_A_BATCH = 200
#: Starting processes takes about as long as judging this many batches.
_BATCHES_ALONE = 2
_CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def judge_all(checks: Checks, pieces: Iterable[Piece]) -> Iterator[Judged]:
    """`Executor.map` would read every piece before it gave the first answer."""
    batches = constrained_batches(pieces, _BATCH_SIZE, _PIECES_IN_A_BATCH, Piece.size, strict=False)
    waiting = deque[Future[list[Judged]]]()
    with ProcessPoolExecutor(_CORES, multiprocessing.get_context("spawn"), _start) as pool:
        for number, batch in enumerate(batches):
            # A rare huge piece is judged here, so that many cores do not multiply its memory.
            here = number < _BATCHES_ALONE or _CORES == 1 or batch[0].size() > 8 * _BATCH_SIZE
            while len(waiting) > (0 if here else 2 * _CORES):
                yield from waiting.popleft().result()
            if here:
                yield from _judge_batch(checks, batch)
            else:
                waiting.append(pool.submit(_judge_batch, checks, batch))
        for future in waiting:
            yield from future.result()


def _judge_batch(checks: Checks, batch: Iterable[Piece]) -> list[Judged]:
    return [judge(checks, piece) for piece in batch]


def _start() -> None:
    """However the command ends, its processes end too, and print no traceback."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=_end_with_the_command, daemon=True).start()


def _end_with_the_command() -> None:
    if command := multiprocessing.parent_process():
        command.join()
        os._exit(1)
