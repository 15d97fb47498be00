"""What an audit finds wrong."""

from dataclasses import dataclass, field
from typing import Literal

Check = Literal["form", "seed", "chain", "rules", "receipt", "signature", "bots", "ledger"]


@dataclass(frozen=True)
class Finding:
    check: Check
    #: The first bad event, counted from 1. `None` when the fault is in no event.
    version: int | None
    #: Names no card, so it may go to a process log while the game is still being played.
    summary: str
    #: May name hidden cards.
    detail: str = field(default="", repr=False)

    @property
    def reason(self) -> str:
        return f"{self.summary} {self.detail}".rstrip()


def ledger_fault(summary: str) -> Finding:
    return Finding("ledger", None, summary)


def earliest(*findings: Finding | None) -> Finding | None:
    """The finding about the earliest event. Of several about one event, the first given."""
    return min(filter(None, findings), key=lambda finding: finding.version or 0, default=None)
