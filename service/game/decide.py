"""From a command to the events it causes, or to a refusal."""

from typing import assert_never

from service.game import absences, readiness, seating, turns
from service.game import commands as c
from service.game.draft import Draft
from service.game.events import Ended, Event
from service.game.refusals import GameOver, NotStarted
from service.game.state import Game
from service.times import Millis


def decide(game: Game, command: c.Command, now: Millis) -> list[Event]:
    """The events that the command causes. Raises a `Refusal` if the rules do not allow it."""
    draft = Draft(game, now)
    play(draft, command)
    return draft.events


def play(draft: Draft, command: c.Command) -> None:
    """Add a command's events to a draft, so that several commands can make one change."""
    if draft.game.result:
        raise GameOver("This game has ended. Start a new one.")
    if not draft.game.version and not isinstance(command, c.Create):
        raise NotStarted("This game has not been created.")
    match command:
        case c.Draw(seat, pile):
            turns.draw(draft, seat, pile)
        case c.Discard(seat, card):
            turns.discard(draft, seat, card)
        case c.CallRami(seat, card):
            turns.call_rami(draft, seat, card)
        case c.AskForHint(seat):
            turns.ask_for_hint(draft, seat)
        case c.Create():
            seating.create(draft, command)
        case c.Join():
            seating.join(draft, command)
        case c.Leave(seat):
            seating.leave(draft, seat)
        case c.Ready(seat, entropy):
            readiness.ready(draft, seat, entropy)
        case c.NotePresence(seat, present):
            readiness.note_presence(draft, seat, present)
        case c.Start(fill_with):
            seating.start(draft, fill_with)
        case c.Forfeit(seat, reason):
            absences.forfeit(draft, seat, reason)
        case c.Expire():
            absences.expire(draft)
        case c.Cancel():
            draft.add(Ended(None, "cancelled"))
        case _:
            assert_never(command)
