"""Judging pieces on every core, in their order."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from more_itertools import constrained_batches

from service.cli.auditing.judge import Checks, Judged, judge
from service.cli.auditing.pieces import Piece
from service.runtime.all_cores import AllCores

#: In characters: some fifty games, enough to be worth the trip to another process.
_BATCH_SIZE = 500_000
_PIECES_IN_A_BATCH = 200


def judge_all(checks: Checks, pieces: Iterable[Piece]) -> Iterator[Judged]:
    batches = constrained_batches(pieces, _BATCH_SIZE, _PIECES_IN_A_BATCH, Piece.size, strict=False)
    with AllCores() as cores:
        for judged in cores.in_order(partial(_judge_batch, checks), batches, alone=_is_huge):
            yield from judged


def _judge_batch(checks: Checks, batch: Sequence[Piece]) -> list[Judged]:
    return [judge(checks, piece) for piece in batch]


def _is_huge(batch: Sequence[Piece]) -> bool:
    """Such a piece is rare, and many cores would multiply its memory."""
    return batch[0].size() > 8 * _BATCH_SIZE
