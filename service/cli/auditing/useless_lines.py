"""When to stop reading a bundle. It may be of any size, but a small gzip file can unpack for ever.

Only what is signed or chained takes room in a packed file, so that is what earns more reading.
"""

from service.audit.bundle import Entered
from service.audit.checkpoint import Checkpoint
from service.cli.auditing.judge import Judged
from service.disk_map import DiskMap

MOST_IN_A_ROW = 1000
#: Enough for bundles that overlap, joined in one file with an empty line after each line.
MORE_FOR_EACH_USEFUL_LINE = 3
#: A long line counts once more for each of these, which is about the size of a game.
CHARACTERS_IN_A_LINE = 10_000

TOO_MANY = (
    f"The rest of the file was not read: it holds the length of over {MOST_IN_A_ROW:,} lines"
    " that are empty, damaged, faulty or repeated."
)


class UselessLines:
    """Counts those of one file. `name` is unlike any other file's."""

    def __init__(self, name: str, seen: DiskMap) -> None:
        self._name, self._seen, self._allowed = name, seen, MOST_IN_A_ROW

    def are_too_many_with(self, piece: Judged, is_unbroken: bool) -> bool:
        proof = piece.last_hash or (is_unbroken and _proof_in(piece.in_ledger))
        if is_new := proof and self._seen.add(f"{self._name} {proof}"):
            self._allowed += MORE_FOR_EACH_USEFUL_LINE
        if not (is_new and piece.last_hash):  # A sound game may be of any legal length.
            self._allowed -= 1 + piece.size // CHARACTERS_IN_A_LINE
        return self._allowed < 0


def _proof_in(line: object) -> str | None:
    if isinstance(line, Checkpoint):
        return line.signature
    return line.entry.hash if isinstance(line, Entered) else None
