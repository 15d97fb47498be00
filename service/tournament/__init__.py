"""A Swiss tournament, as pure as a game: no storage, no clock and no randomness.

`decide(tournament, command, now)` gives events, and `evolve(tournament, event, at)` folds one in.
A tournament only names its games. The application makes them, and reports how each one ended.
"""

from service.tournament.clock import due_at
from service.tournament.commands import (
    Cancel,
    Command,
    Create,
    Enter,
    Finish,
    MoveOn,
    NextRound,
    Open,
    Rename,
    Rest,
    Score,
    Start,
    Withdraw,
)
from service.tournament.decide import decide
from service.tournament.events import Event, Pairing, Standing, data_of, event_from
from service.tournament.evolve import evolve
from service.tournament.refusals import TooFewPlayers, TournamentFull, TournamentOver
from service.tournament.standings import standings
from service.tournament.state import Round, Tournament

__all__ = [
    "Cancel",
    "Command",
    "Create",
    "Enter",
    "Event",
    "Finish",
    "MoveOn",
    "NextRound",
    "Open",
    "Pairing",
    "Rename",
    "Rest",
    "Round",
    "Score",
    "Standing",
    "Start",
    "TooFewPlayers",
    "Tournament",
    "TournamentFull",
    "TournamentOver",
    "Withdraw",
    "data_of",
    "decide",
    "due_at",
    "event_from",
    "evolve",
    "standings",
]
