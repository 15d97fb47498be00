"""From a command to the events it causes, or to a refusal.

A command that has already had its effect causes no events. So the server can repeat any step
after a crash, and a double tap does no harm.
"""

from typing import assert_never

from service.times import Millis
from service.tournament import commands as c
from service.tournament import entering, rounds
from service.tournament.clock import abandoned_at
from service.tournament.events import Event
from service.tournament.refusals import TournamentOver
from service.tournament.state import Tournament


def decide(tournament: Tournament, command: c.Command, now: Millis) -> list[Event]:
    if tournament.result and not isinstance(command, c.NextRound):
        raise TournamentOver
    match command:
        case c.Create():
            return entering.create(tournament, command)
        case c.Enter(player_id):
            return entering.enter(tournament, player_id)
        case c.Withdraw():
            return entering.withdraw(tournament, command)
        case c.Rename() | c.Rest():
            return entering.correct(tournament, command)
        case c.Start():
            return rounds.start(tournament)
        case c.Open(number, game_id):
            return rounds.open_round(tournament, number, game_id)
        case c.Score():
            return rounds.score(tournament, command)
        case c.NextRound(number):
            return rounds.next_round(tournament, number, now)
        case c.Finish():
            return rounds.finish(tournament)
        case c.MoveOn():
            return _move_on(tournament, now)
        case c.Cancel():
            return rounds.end(tournament, "cancelled")
        case _:
            assert_never(command)


def _move_on(tournament: Tournament, now: Millis) -> list[Event]:
    if tournament.is_between_rounds:
        return rounds.between_rounds(tournament)
    if (limit := abandoned_at(tournament)) is not None and now >= limit:
        return rounds.end(tournament, "abandoned")
    return []
