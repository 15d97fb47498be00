"""One game out of whatever `rami audit` reads, without judging all the others."""

from service.audit.bundle import Entered
from service.audit.quoting import word
from service.audit.reading import MAX_CHARACTERS, CutOff, Unreadable
from service.cli.auditing.judge import Checks, Judged, judge
from service.cli.auditing.pieces import Piece, pieces_of

#: A small gzip file can unpack for ever. A real bundle is full of hashes, which do not shrink.
_MOST_EXPANSION = 100
#: Going through a line takes about as long as searching this many characters.
_COST_OF_A_LINE = 1000


def only_game(checks: Checks, path: str) -> Judged:
    """Raises `Unreadable` for a bundle or a folder."""
    first = next(pieces_of([path], (), ()))
    if first.line or first.file != path:
        raise Unreadable("It is not one game's export. Choose a game in it with --game ID.")
    return judge(checks, first)


def find_game(checks: Checks, path: str, game_id: str) -> Judged:
    """Raises `Unreadable`, with what is known of why the game is not there."""
    trouble, allowed, last = None, MAX_CHARACTERS, None
    for piece in pieces_of([path], (), ()):
        allowed += _MOST_EXPANSION * piece.bytes_read - piece.size() - _COST_OF_A_LINE
        if allowed < 0:
            raise Unreadable("It repeats itself, and unpacks to more than any bundle does.")
        if isinstance(piece.text, str) and piece.text.isspace():
            continue
        last = piece
        # Searching the text is far quicker than parsing it. A rematch names its game too.
        if isinstance(piece.text, str) and game_id not in piece.text:
            continue
        judged = judge(checks, piece)
        line, verdict = judged.in_ledger, judged.verdict
        is_its_entry = isinstance(line, Entered) and line.entry.game_id == game_id
        if verdict and (is_its_entry or verdict.game_id == game_id):
            return judged
        if is_its_entry:
            raise Unreadable(f"The server says that game {word(game_id)} was deleted.")
        trouble = trouble or _why_unreadable(judged)
    trouble = trouble or (last and _why_it_stops(last))
    raise Unreadable(f"Game {word(game_id)} was not found in it. {trouble or ''}".rstrip())


def _why_it_stops(last: Piece) -> str | None:
    """The game may have been in what is missing. A whole bundle ends with a checkpoint."""
    judged = judge(Checks(replays_bots=False), last)
    return str(CutOff()) if isinstance(judged.in_ledger, Entered) else _why_unreadable(judged)


def _why_unreadable(judged: Judged) -> str | None:
    if judged.verdict and judged.verdict.verdict == "unreadable":
        return judged.verdict.reason
    return str(judged.in_ledger) if isinstance(judged.in_ledger, Unreadable) else None
