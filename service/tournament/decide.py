"""From a command to the events it causes, or to a refusal.

A command that has already had its effect causes no events. So the server can repeat any step
after a crash, and a double tap does no harm.
"""

from typing import assert_never

from service.times import Millis
from service.tournament import commands as c
from service.tournament import entering, rounds
from service.tournament.clock import LONGEST_WAIT
from service.tournament.events import Ended, Event
from service.tournament.refusals import TournamentOver
from service.tournament.state import Tournament


def decide(tournament: Tournament, command: c.Command, now: Millis) -> list[Event]:
    if tournament.result and not isinstance(command, c.CutShort):
        raise TournamentOver
    match command:
        case c.Create():
            return entering.create(tournament, command)
        case c.Enter(player_id):
            return entering.enter(tournament, player_id)
        case c.Withdraw():
            return entering.withdraw(tournament, command)
        case c.Start():
            return rounds.start(tournament)
        case c.Open(number):
            return rounds.open_round(tournament, number)
        case c.Score():
            return rounds.score(tournament, command)
        case c.CutShort(number):
            return rounds.cut_short(tournament, number)
        case c.MoveOn():
            return _move_on(tournament, now)
        case c.Cancel():
            return [Ended(None, "cancelled")]
        case _:
            assert_never(command)


def _move_on(tournament: Tournament, now: Millis) -> list[Event]:
    if tournament.round.is_over:
        return rounds.after_the_round(tournament)
    if not tournament.rounds and now >= tournament.created_at + LONGEST_WAIT:
        return [Ended(None, "abandoned")]
    return []
