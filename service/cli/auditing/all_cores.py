"""Judging pieces on every core, in their order, with only a few of them in memory."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager

from service.cli.auditing.judge import Checks, Judged, judge
from service.cli.auditing.pieces import Piece

#: In characters: some fifty games, enough to be worth the trip to another process.
_BATCH_SIZE = 500_000
_PIECES_IN_A_BATCH = 200
#: Starting processes takes about as long as judging this many batches.
_BATCHES_ALONE = 2


def judge_all(checks: Checks, pieces: Iterable[Piece]) -> Iterator[Judged]:
    remaining, cores, size = iter(pieces), _cores(), 0
    for piece in remaining:
        yield judge(checks, piece)
        if cores > 1 and (size := size + piece.size) > _BATCHES_ALONE * _BATCH_SIZE:
            yield from _in_other_processes(checks, _batches(remaining), cores)


def _in_other_processes(
    checks: Checks, batches: Iterable[list[Piece]], cores: int
) -> Iterator[Judged]:
    pool, waiting = None, deque[Future[list[Judged]]]()
    try:
        for batch in batches:
            if sum(piece.size for piece in batch) > 8 * _BATCH_SIZE:
                # A rare huge piece is judged alone, so that many cores do not multiply its memory.
                while waiting:
                    yield from waiting.popleft().result()
                yield from _judge_batch(checks, batch)
                continue
            pool = pool or ProcessPoolExecutor(cores, multiprocessing.get_context("spawn"), _start)
            with _without_ctrl_c():
                waiting.append(pool.submit(_judge_batch, checks, batch))
            if len(waiting) > 2 * cores:
                yield from waiting.popleft().result()
        while waiting:
            yield from waiting.popleft().result()
    finally:
        if pool:
            pool.shutdown(cancel_futures=True)


def _batches(pieces: Iterable[Piece]) -> Iterator[list[Piece]]:
    batch, size = list[Piece](), 0
    for piece in pieces:
        batch.append(piece)
        if (size := size + piece.size) > _BATCH_SIZE or len(batch) == _PIECES_IN_A_BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _judge_batch(checks: Checks, batch: list[Piece]) -> list[Judged]:
    return [judge(checks, piece) for piece in batch]


@contextmanager
def _without_ctrl_c() -> Iterator[None]:
    """A process that starts here never hears it, so prints no traceback. This one is told after."""
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start() -> None:
    """However the command ends, its processes end too."""
    threading.Thread(target=_end_with_the_command, daemon=True).start()


def _end_with_the_command() -> None:
    if command := multiprocessing.parent_process():
        command.join()
        os._exit(1)


def _cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1
