"""What takes more than one piece to see: a ledger's chain, and files that contradict each other."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing

from service.audit.bundle import CutOff, Entered
from service.audit.checkpoint import Checkpoint
from service.audit.evidence import Evidence
from service.audit.findings import ledger_fault
from service.audit.ledger_check import BundleCheck
from service.audit.origin import check_signature
from service.audit.quoting import word
from service.audit.report.tally import Fault, Tally
from service.cli.auditing.judge import Judged, JudgedGame
from service.cli.auditing.ledger_verdicts import bundle_verdict, checkpoint_verdict
from service.cli.verdicts import Verdict, place_of


def compare(
    pieces: Iterable[Judged],
    kept: Sequence[tuple[str, Checkpoint]],
    trusted: frozenset[str] | None,
    total: Tally,
    unpicked: Tally,
) -> Iterator[Verdict]:
    """Each game's verdict, then each bundle's and each kept checkpoint's.

    It adds everything up in `total`. The games of an unbroken run of a ledger are also added up in
    `unpicked`, since nobody can have picked those for their results.
    """
    with closing(Evidence()) as evidence:
        bundles = list[tuple[str, BundleCheck]]()
        for piece in pieces:
            if piece.line and piece.in_ledger:
                if piece.line == 1:
                    bundles.append(
                        (piece.file, BundleCheck(place_of(piece.file), trusted, evidence))
                    )
                bundles[-1][1].follow(piece.line, piece.in_ledger)
            if game := piece.game:
                verdict = _held_against(evidence, game)
                if game.tally and not verdict.check:
                    if evidence.count_once("total", game_id := verdict.game_id or ""):
                        total += game.tally
                    is_unpicked = piece.line and not bundles[-1][1].trouble
                    if is_unpicked and evidence.count_once("unpicked", game_id):
                        unpicked += game.tally
                        total.in_a_ledger += 1
                yield _added(total, verdict)
            elif isinstance(line := piece.in_ledger, Entered) and not bundles[-1][1].trouble:
                # The export is gone, but a copy that someone kept must still match its entry.
                deleted = Verdict(piece.file, "sound", game_id=line.entry.game_id, line=piece.line)
                verdict = _held_against(evidence, JudgedGame(deleted, line.entry.game_hash))
                if verdict is not deleted:
                    yield _added(total, verdict)

        evidence.checkpoints += [
            (each, place_of(file)) for file, each in kept if not check_signature(each, trusted)
        ]
        for file, bundle in bundles:
            bundle.conclude()
            total.ledger_entries += bundle.games + bundle.deletions.total()
            total.deleted += bundle.deletions.total() + bundle.deleted_later
            verdict = bundle_verdict(file, bundle, trusted)
            total.cut_off += (is_cut_off := isinstance(bundle.trouble, CutOff))
            yield verdict if is_cut_off else _added(total, verdict)
        for file, checkpoint in kept:
            verdict = checkpoint_verdict(file, checkpoint, trusted, evidence)
            total.checkpoints += verdict.verdict == "sound"
            yield _added(total, verdict)


def _held_against(evidence: Evidence, game: JudgedGame) -> Verdict:
    verdict, game_id = game.verdict, game.verdict.game_id or ""
    if not game.last_hash:
        return verdict
    if other := evidence.add_game(game_id, game.last_hash, verdict.place):
        summary = (
            f"There are two different games with the id {word(game_id)}:"
            f" one in {other}, and one in {verdict.place}."
        )
        return verdict.faulted(ledger_fault(summary))
    return verdict


def _added(total: Tally, verdict: Verdict) -> Verdict:
    total.unreadable += verdict.verdict == "unreadable"
    if verdict.check and verdict.reason:
        fault = Fault(
            verdict.place, verdict.check, verdict.reason, verdict.game_id, verdict.version
        )
        total += Tally.of_fault(fault)
    return verdict
