"""A log as a series of turns, each with the coach's verdicts."""

from collections.abc import Container, Iterable, Iterator
from itertools import chain, pairwise

from msgspec import Struct

from service import game as g
from service.coach.judge import Lesson, judge_discard, judge_draw
from service.eventsourcing.chain import Entry

#: A fold needs no randomness, so a log can be judged without its secret.
_NO_SEED = g.Seed(b"")
_MOVES = (g.Drew, g.Discarded, g.Hinted, g.TimedOut)


class Decision(Struct, frozen=True):
    #: That of its `drew` or `discarded`.
    version: int
    #: `None` if it was hinted, or the judge has nothing to say.
    lesson: Lesson | None
    hinted: bool


class PlayedTurn(Struct):
    #: The game as the turn opened.
    game: g.Game
    seat: int
    #: The version and time of the turn's first event.
    version: int
    at: g.Millis
    #: From its opening to its last event.
    duration: g.Millis = 0
    pile: g.Pile | None = None
    drawn: g.Card | None = None
    discarded: g.Card | None = None
    #: `None` unless the seat chose for itself, which it does not in a timeout or a forfeit.
    draw: Decision | None = None
    discard: Decision | None = None
    timed_out: bool = False
    hinted: bool = False
    #: Whether this turn ended with Rami.
    won_round: bool = False

    @property
    def hand(self) -> g.Cards:
        """Before the draw."""
        return self.game.round.hands[self.seat]

    @property
    def face_up(self) -> g.Card:
        return self.game.round.discard_pile[-1]

    @property
    def lessons(self) -> list[Lesson]:
        return [made.lesson for made in (self.draw, self.discard) if made and made.lesson]

    @property
    def skills(self) -> list[g.Skill]:
        lessons = self.lessons
        return [skill for skill in g.SKILLS if any(skill in lesson.skills for lesson in lessons)]


def turns_of(
    entries: Iterable[Entry[g.Event]], seats: Container[int] | None = None
) -> Iterator[PlayedTurn]:
    """The turns of some seats, or of all, in which anything happened. The last may be unfinished.

    The log starts at `created`, and is read no faster than the turns are asked for.
    """
    game, turn = g.Game(_NO_SEED), None
    for entry, following in pairwise(chain(entries, [None])):
        assert entry
        event, open_turn = entry.event, game.turn
        if isinstance(event, _MOVES) and open_turn and (seats is None or open_turn.seat in seats):
            turn = turn or PlayedTurn(game, open_turn.seat, entry.version, entry.at)
            turn.duration = max(0, entry.at - open_turn.opened_at)
            _note(turn, entry, following.event if following else None, open_turn.hinted)
        game = g.evolve(game, event, entry.at)
        if turn and not (game.turn and open_turn and game.turn.version == open_turn.version):
            yield turn
            turn = None
    if turn:
        yield turn


def _note(turn: PlayedTurn, entry: Entry[g.Event], following: g.Event | None, hinted: bool) -> None:
    level = turn.game.level
    match entry.event:
        case g.Drew(_, pile, card):
            turn.pile, turn.drawn = pile, card
            if not turn.timed_out:
                lesson = None if hinted else judge_draw(level, turn.hand, turn.face_up, pile)
                turn.draw = Decision(entry.version, lesson, hinted)
        case g.Discarded(_, card, next_turn):
            turn.discarded, turn.won_round = card, isinstance(following, g.Rami)
            is_forfeit = next_turn is None and isinstance(following, g.Forfeited)
            if turn.drawn and not turn.timed_out and not is_forfeit:
                hand = g.in_order((*turn.hand, turn.drawn))
                lesson = judge_discard(level, hand, turn.drawn, card, turn.won_round)
                turn.discard = Decision(entry.version, None if hinted else lesson, hinted)
        case g.TimedOut():
            turn.timed_out = True
        case g.Hinted():
            turn.hinted = True
