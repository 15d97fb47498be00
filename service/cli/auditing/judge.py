"""All that can be said of one piece alone. This is nearly all of an audit's work."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from service.audit.bundle import Entered, read_line
from service.audit.checkpoint import Checkpoint
from service.audit.export import Export, export_from, parse_export
from service.audit.findings import ledger_fault
from service.audit.reading import Unreadable
from service.audit.report.tally import Tally, tally_of
from service.audit.story import tell
from service.audit.verify import Receipt, verify_export
from service.cli.auditing.pieces import Piece
from service.cli.export_files import NO_MEMORY
from service.cli.verdicts import Verdict
from service.coach.rows import Row, rows_of


class Checks(NamedTuple):
    trusted: frozenset[str] | None = None
    receipts: Sequence[Receipt] = ()
    entropy: str | None = None
    replays_bots: bool = True
    makes_rows: bool = False
    tells_stories: bool = False


class Judged(Struct):
    file: str
    line: int | None
    size: int
    bytes_read: int
    in_a_bundle: bool
    #: What a bundle's line says of the ledger.
    in_ledger: Checkpoint | Entered | Unreadable | None = None
    #: Of the piece's game, if it has one.
    verdict: Verdict | None = None
    #: The game in words, as far as its first bad event.
    story: Sequence[str] = ()
    #: These three only of a game in which no fault was found, but perhaps in a bot's move.
    last_hash: str | None = None
    tally: Tally | None = None
    rows: Sequence[Row] = ()


def judge(checks: Checks, piece: Piece) -> Judged:
    judged = Judged(piece.file, piece.line, piece.size(), piece.bytes_read, piece.in_a_bundle)
    try:
        if isinstance(piece.text, Unreadable):
            raise piece.text
        if piece.line and piece.text.isspace():
            return judged
        if piece.in_a_bundle:
            _judge_line(checks, judged, piece.text)
        else:
            _judge_game(checks, judged, parse_export(piece.text))
    except (Unreadable, MemoryError) as error:
        # A traceback would keep the piece's text in memory.
        why = error.with_traceback(None) if isinstance(error, Unreadable) else Unreadable(NO_MEMORY)
        if piece.in_a_bundle and not judged.in_ledger:
            judged.in_ledger = why
        else:
            judged.verdict = Verdict.unreadable(piece.file, why, piece.line)
    return judged


def _judge_line(checks: Checks, judged: Judged, text: str) -> None:
    line, export = read_line(text)
    judged.in_ledger = line
    if isinstance(line, Checkpoint) or line.deleted_by is not None:
        return
    entry = line.entry
    if export is None:
        fault = f"Game {entry.game_id} is missing, and the ledger records no deletion of it."
        verdict = Verdict(judged.file, "sound", game_id=entry.game_id, line=judged.line)
    else:
        verdict = _judge_game(checks, judged, export_from(export))
        is_as_entered = (verdict.game_id, judged.last_hash) == (entry.game_id, entry.game_hash)
        if is_as_entered or not judged.last_hash:
            return
        fault = (
            f"This is not game {entry.game_id} as entry {entry.sequence} of the ledger recorded it:"
            " it was changed, or played again."
        )
    judged.verdict = verdict.faulted(ledger_fault(fault))
    judged.last_hash = judged.tally = None


def _judge_game(checks: Checks, judged: Judged, export: Export) -> Verdict:
    audit = verify_export(
        export, checks.trusted, checks.receipts, checks.entropy, checks.replays_bots
    )
    judged.verdict = Verdict.of_game(judged.file, judged.line, export, audit)
    if checks.tells_stories:
        judged.story = list(tell(export.seed, audit.entries))
    if not audit.legal:
        return judged.verdict
    judged.last_hash = audit.legal[-1].hash
    if checks.makes_rows:  # A real tally would play each deal out, to measure its luck.
        judged.rows, judged.tally = rows_of(audit.entries), Tally()
    elif not checks.tells_stories:
        judged.tally = tally_of(
            export.seed,
            audit.legal,
            origin_verified=audit.origin_verified,
            bots=audit.bots,
            source=judged.verdict.place,
        )
    return judged.verdict
