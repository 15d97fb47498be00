"""All that can be said of one piece alone. This is nearly all of an audit's work."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from service.audit.bundle import Entered, read_line
from service.audit.checkpoint import Checkpoint
from service.audit.export import export_from
from service.audit.findings import ledger_fault
from service.audit.reading import Unreadable, parse_json
from service.audit.report.tally import Tally, tally_of
from service.audit.verify import Receipt, verify_export
from service.cli.auditing.pieces import Piece
from service.cli.export_files import NO_MEMORY
from service.cli.verdicts import Verdict


class Checks(NamedTuple):
    trusted: frozenset[str] | None = None
    receipts: Sequence[Receipt] = ()
    entropy: str | None = None
    bots: bool = True


class JudgedGame(NamedTuple):
    verdict: Verdict
    #: These two only of a game in which no fault was found.
    last_hash: str | None = None
    tally: Tally | None = None


class Judged(NamedTuple):
    file: str
    line: int | None
    #: What a bundle's line says of the ledger.
    in_ledger: Checkpoint | Entered | Unreadable | None = None
    game: JudgedGame | None = None


def judge(checks: Checks, piece: Piece) -> Judged:
    file, line, text = piece
    try:
        if isinstance(text, Unreadable):
            raise text
        if line:
            return _judge_line(checks, file, line, text)
        return Judged(file, None, game=_judge_game(checks, file, *parse_json(text)))
    except Unreadable as error:
        why = error.with_traceback(None)
    except MemoryError:
        why = Unreadable(NO_MEMORY)
    if line:
        return Judged(file, line, why)
    return Judged(file, None, game=JudgedGame(Verdict.unreadable(file, why)))


def _judge_line(checks: Checks, file: str, number: int, text: str) -> Judged:
    line, export = read_line(text)
    if isinstance(line, Checkpoint) or (export is None and line.deleted_by is not None):
        return Judged(file, number, line)
    entry = line.entry
    if export is None:
        summary = f"Game {entry.game_id} is missing, and the ledger records no deletion of it."
        game = JudgedGame(
            Verdict(file, "sound", game_id=entry.game_id).faulted(ledger_fault(summary))
        )
    else:
        game = _judge_game(checks, file, export)
    recorded = entry.game_id, entry.game_hash
    if game.last_hash and (game.verdict.game_id, game.last_hash) != recorded:
        summary = (
            f"This is not game {entry.game_id} as entry {entry.sequence} of the ledger recorded it:"
            " it was changed, or played again."
        )
        game = JudgedGame(game.verdict.faulted(ledger_fault(summary)))
    verdict = replace(game.verdict, line=number)
    return Judged(file, number, line._replace(deleted_by=None), game._replace(verdict=verdict))


def _judge_game(checks: Checks, file: str, document: Any, oddity: str | None = None) -> JudgedGame:
    try:
        export = export_from(document, oddity)
        audit = verify_export(export, checks.trusted, checks.receipts, checks.entropy, checks.bots)
    except Unreadable as error:
        return JudgedGame(Verdict.unreadable(file, error))
    verdict = Verdict.of_game(file, export, audit)
    if audit.finding:
        return JudgedGame(verdict)
    seed, entries = export.seed, audit.entries
    tally = tally_of(seed, entries, origin_verified=audit.origin_verified, bots=audit.bots)
    return JudgedGame(verdict, entries[-1].hash, tally)
