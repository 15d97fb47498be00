"""What takes more than one piece to see: a ledger's chain, and files that contradict each other."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count

from service.audit.bundle import Entered
from service.audit.checkpoint import Checkpoint
from service.audit.evidence import Evidence
from service.audit.ledger_check import BundleCheck
from service.audit.origin import check_signature
from service.audit.reading import CutOff, Unreadable
from service.audit.report.tally import Fault, Tally
from service.cli.auditing.judge import Judged
from service.cli.auditing.ledger_verdicts import bundle_verdict, checkpoint_verdict
from service.cli.auditing.useless_lines import TOO_MANY, UselessLines
from service.cli.verdicts import Verdict, place_of


class Comparison:
    def __init__(
        self, trusted: frozenset[str] | None, use: Callable[[Judged], None] | None = None
    ) -> None:
        """`use` is given each sound game once, however often the files hold it."""
        self._use = use
        self._evidence = Evidence(trusted)
        self._bundles, self._files = list[tuple[str, BundleCheck]](), count()
        #: Of everything given, and of the games in an unbroken run of a ledger. Nobody can have
        #: picked those for their results.
        self.total, self.unpicked = Tally(), Tally()
        #: The files that are not worth reading on.
        self.given_up = set[str]()

    def verdicts(
        self, pieces: Iterable[Judged], kept: Sequence[tuple[str, Checkpoint]]
    ) -> Iterator[Verdict]:
        """Each game's, then each bundle's and each kept checkpoint's."""
        total, evidence, trusted = self.total, self._evidence, self._evidence.trusted
        yield from map(self._counted, filter(None, map(self._of_piece, pieces)))
        evidence.checkpoints += [
            (each, place_of(file)) for file, each in kept if not check_signature(each, trusted)
        ]
        for file, bundle in self._bundles:
            bundle.conclude()
            total.ledger_entries += bundle.games + bundle.deletions.total()
            verdict = bundle_verdict(file, bundle, evidence)
            total.cut_off += (is_cut_off := isinstance(bundle.trouble, Unreadable))
            yield verdict if is_cut_off else self._counted(verdict)
        for file, checkpoint in kept:
            verdict = checkpoint_verdict(file, checkpoint, evidence)
            total.checkpoints += verdict.verdict == "sound"
            yield self._counted(verdict)
        evidence.notes.close()

    def _of_piece(self, piece: Judged) -> Verdict | None:
        verdict, is_unbroken = piece.verdict, False
        if piece.line:
            if piece.file in self.given_up:  # It was read ahead.
                return None
            bundle = self._follow(piece, piece.line)
            is_unbroken = bundle is not None and not bundle.trouble
            if self._useless.are_too_many_with(piece, is_unbroken):
                self.given_up.add(piece.file)
                error = Unreadable(TOO_MANY)
                if bundle:
                    bundle.follow(piece.line, error)
                # Unless the bundle had stopped already, its own verdict says this.
                return None if is_unbroken else Verdict.unreadable(piece.file, error, piece.line)
        line = piece.in_ledger
        if isinstance(line, Unreadable) and not isinstance(line, CutOff):
            # The bundle's verdict names only its first damaged line, but each may be a game.
            self.total += Tally.of_unreadable(place_of(piece.file, piece.line))
        if not verdict and isinstance(line, Entered):
            self._count_deleted(line.entry.game_hash)
            # The export is gone, but a copy that someone kept must still match its entry.
            deleted = Verdict(piece.file, "sound", game_id=line.entry.game_id, line=piece.line)
            return self._clash(deleted, line.entry.game_hash) if is_unbroken else None
        if verdict and piece.last_hash and piece.tally:
            if clash := self._clash(verdict, piece.last_hash):
                return clash
            if self._evidence.notes.add(f"counted {piece.last_hash}"):
                self.total += piece.tally
                self.total.games["deleted"] -= f"gone {piece.last_hash}" in self._evidence.notes
                if self._use:
                    self._use(piece)
            if is_unbroken and self._evidence.notes.add(f"unpicked {piece.last_hash}"):
                self.unpicked += piece.tally
                self.total.in_a_ledger += piece.tally.legal
        return verdict

    def _follow(self, piece: Judged, line: int) -> BundleCheck | None:
        if line == 1:
            self._useless = UselessLines(f"read {next(self._files)}", self._evidence.notes)
        if not piece.in_a_bundle:
            return None
        if line == 1:
            bundle = BundleCheck(place_of(piece.file), self._evidence)
            self._bundles.append((piece.file, bundle))
        _, bundle = self._bundles[-1]
        if piece.in_ledger:
            bundle.follow(line, piece.in_ledger)
        return bundle

    def _clash(self, verdict: Verdict, last_hash: str) -> Verdict | None:
        finding = self._evidence.add_game(verdict.game_id or "", last_hash, verdict.place)
        return verdict.faulted(finding) if finding else None

    def _count_deleted(self, last_hash: str) -> None:
        """A deleted game of which someone kept a copy is counted by that copy's verdict."""
        if (notes := self._evidence.notes).add(f"gone {last_hash}"):
            self.total.deleted += 1
            self.total.games["deleted"] += f"counted {last_hash}" not in notes

    def _counted(self, verdict: Verdict) -> Verdict:
        if verdict.verdict == "unreadable":
            self.total += Tally.of_unreadable(verdict.place)
        # A bot's fault is in its game's own tally.
        if (check := verdict.check) and (reason := verdict.reason) and check != "bots":
            fault = Fault(verdict.place, check, reason, verdict.game_id, verdict.version)
            # The same faulty game may be given twice. A bundle's faults name no game.
            same = f"fault {verdict.game_id!a} {check} {verdict.version}"
            if verdict.game_id is None or self._evidence.notes.add(same):
                self.total += Tally.of_fault(fault)
        return verdict
