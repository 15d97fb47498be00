"""What the audit says about one file, for people and for programs."""

from typing import Any, Literal, Self

from msgspec import Struct

from service.audit.entropy import entropy_in_the_deal
from service.audit.export import Export
from service.audit.quoting import printable, word
from service.audit.reading import Unreadable
from service.audit.story import outcome
from service.audit.verify import Audit
from service.cli.export_files import STANDARD_INPUT
from service.game import Created, Ended

Kind = Literal["sound", "not_sound", "unreadable"]

#: Gravest first: a proven fault matters more than a file that could not be judged.
EXIT_CODES: dict[Kind, int] = {"not_sound": 1, "unreadable": 2, "sound": 0}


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
    result: Ended | None = None
    entropy_seats: list[int] | None = None
    blind: dict[str, Any] | None = None

    @classmethod
    def unreadable(cls, file: str, error: Unreadable) -> Self:
        return cls(file, "unreadable", reason=str(error))

    @classmethod
    def of(cls, file: str, export: Export, audit: Audit) -> Self:
        finding = audit.finding
        # What a faulty export says of its game is not repeated as fact.
        first, last = (None, None) if finding else (audit.entries[0].event, audit.entries[-1].event)
        return cls(
            file,
            "not_sound" if finding else "sound",
            check=finding.check if finding else None,
            version=finding.version if finding else None,
            reason=finding.reason if finding else None,
            game_id=export.game_id,
            events=len(export.events),
            key_id=export.key_id,
            origin_verified=audit.origin_verified,
            scripted=first.scripted if isinstance(first, Created) else None,
            result=last if isinstance(last, Ended) else None,
            entropy_seats=None if finding else sorted(entropy_in_the_deal(audit.entries)),
            blind=audit.blindness._asdict() if audit.blindness else None,
        )

    def __str__(self) -> str:
        name = "standard input" if self.file == STANDARD_INPUT else printable(self.file)
        return f"{name}: {self._judgement()}"

    def _judgement(self) -> str:
        if self.verdict == "unreadable":
            return f"UNREADABLE. {self.reason}"
        if self.result is None:
            place = f" at event {self.version}" if self.version else ""
            return f"NOT SOUND{place}. {self.reason}"
        origin = "origin verified" if self.origin_verified else "origin unverified (no --keys)"
        scripted = " Its deals were scripted, not left to chance." if self.scripted else ""
        game = f"Game {word(self.game_id or '')}, {self._entropy()}, {self.events} events"
        blind = f" {self.blind['reason']}" if self.blind else ""
        return f"sound, {origin}. {game}: {outcome(self.result)}.{scripted}{blind}"

    def _entropy(self) -> str:
        if not (seats := self.entropy_seats):
            return "no entropy recorded"
        return f"entropy recorded from seat{'s' * (len(seats) > 1)} {' '.join(map(str, seats))}"
