"""What the audit says about one game, bundle or checkpoint, for people and for programs."""

from collections.abc import Mapping
from typing import Any, Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from service.audit.bot_replay import has_bots
from service.audit.entropy import entropy_in_the_deal
from service.audit.export import Export
from service.audit.findings import Finding
from service.audit.quoting import printable, word
from service.audit.reading import Unreadable
from service.audit.story import outcome
from service.audit.verify import Audit
from service.cli.export_files import STANDARD_INPUT
from service.game import Created, Ended

Kind = Literal["sound", "not_sound", "unreadable", "not_covered"]

EXIT_CODES: dict[Kind, int] = {"not_sound": 1, "unreadable": 2, "not_covered": 2, "sound": 0}


class Verdict(Struct, frozen=True):
    """The fields are those of `rami audit --json`."""

    file: str
    verdict: Kind
    check: str | None = None
    version: int | None = None
    reason: str | None = None
    game_id: str | None = None
    events: int | None = None
    key_id: str | None = None
    origin_verified: bool = False
    scripted: bool | None = None
    practice: str | None = None
    result: Ended | None = None
    entropy_seats: list[int] | None = None
    blind: dict[str, Any] | None = None
    bot_turns: dict[str, int] | None = None
    line: int | None = None
    ledger: dict[str, Any] | None = None

    @classmethod
    def unreadable(cls, file: str, error: Unreadable, line: int | None = None) -> Self:
        return cls(file, "unreadable", reason=str(error), line=line)

    @classmethod
    def of_game(cls, file: str, line: int | None, export: Export, audit: Audit) -> Self:
        verdict = cls(
            file,
            "sound",
            game_id=export.game_id,
            events=len(export.events),
            key_id=export.key_id,
            origin_verified=audit.origin_verified,
            line=line,
        )
        if audit.finding:
            return verdict.faulted(audit.finding)
        first, last = audit.entries[0].event, audit.entries[-1].event
        return replace(
            verdict,
            verdict="not_covered" if audit.bots and audit.bots.later_version else "sound",
            reason=_why_bots_were_not_replayed(audit),
            scripted=first.scripted if isinstance(first, Created) else None,
            practice=first.practice if isinstance(first, Created) else None,
            result=last if isinstance(last, Ended) else None,
            entropy_seats=sorted(entropy_in_the_deal(audit.entries)),
            blind=audit.blindness._asdict() if audit.blindness else None,
            bot_turns=audit.bots.turns if audit.bots else None,
        )

    def faulted(self, finding: Finding) -> Self:
        """What a faulty export says of its game is not repeated as fact."""
        names = "scripted", "practice", "result", "entropy_seats", "blind", "bot_turns"
        unsaid = dict.fromkeys(names)
        fault = {"check": finding.check, "version": finding.version, "reason": finding.reason}
        return replace(self, verdict="not_sound", **fault, **unsaid)

    @property
    def place(self) -> str:
        return place_of(self.file, self.line)

    def __str__(self) -> str:
        return f"{self.place}: {self._judgement()}"

    def _judgement(self) -> str:
        origin = "origin verified" if self.origin_verified else "origin unverified (no --keys)"
        match self.verdict:
            case "unreadable":
                return f"UNREADABLE. {self.reason}"
            case "not_covered":
                return f"not covered. {self.reason}"
            case "not_sound":
                return (
                    f"NOT SOUND{f' at event {self.version}' if self.version else ''}. {self.reason}"
                )
        return f"sound, {origin}. {self._game(self.result) if self.result else self.reason}"

    def _game(self, result: Ended) -> str:
        game = f"Game {word(self.game_id or '')}, {self._entropy()}, {self.events} events"
        made = f"made to practise `{self.practice}`" if self.practice else "scripted"
        remarks = [
            f"{game}: {outcome(result)}.",
            self.scripted and f"Its deals were {made}, not left to chance.",
            self.blind and self.blind["reason"],
            self.reason,
            self.bot_turns and any(self.bot_turns.values()) and bot_turns_text(self.bot_turns),
        ]
        return " ".join(str(remark) for remark in remarks if remark)

    def _entropy(self) -> str:
        if not (seats := self.entropy_seats):
            return "no entropy recorded"
        return f"entropy recorded from seat{'s' * (len(seats) > 1)} {' '.join(map(str, seats))}"


def place_of(file: str, line: int | None = None) -> str:
    name = "standard input" if file == STANDARD_INPUT else printable(file)
    return f"{name}:{line}" if line else name


def bot_turns_text(turns: Mapping[str, int]) -> str:
    counts = (f"{turns.get(kind, 0):,} {kind}" for kind in ("confirmed", "neutral", "unsure"))
    different = f", {turns['different']:,} different" if turns.get("different") else ""
    return f"Bot turns: {', '.join(counts)}{different}."


def _why_bots_were_not_replayed(audit: Audit) -> str | None:
    if audit.bots and audit.bots.later_version:
        return (
            f"The game follows the rules, but its bots are of version {audit.bots.later_version},"
            " which this release cannot replay. Upgrade Rami to check them."
        )
    if not audit.bots and has_bots(audit.entries):
        return "Its bots were not replayed (--no-bots)."
    return None
