"""The rules of Rami, pure: no storage, no clock and no randomness beyond the game's seed.

`decide(game, command, now)` gives events, and `evolve(game, event, at)` folds one into a game.
The names exported here are public; the modules behind them are not.
"""

from service.eventsourcing.errors import Refusal
from service.game.cards import ALL_CARDS, CHAMELEON, RANK, Card, Cards, Pile, in_order, without
from service.game.clock import expires_at
from service.game.commands import (
    CallRami,
    Cancel,
    Command,
    Create,
    Discard,
    Draw,
    Expire,
    Forfeit,
    Join,
    Leave,
    Ready,
    Start,
)
from service.game.decide import decide, play
from service.game.draft import Draft
from service.game.events import (
    Created,
    Dealt,
    Discarded,
    Drew,
    Ended,
    Event,
    Forfeited,
    Joined,
    Left,
    Next,
    Rami,
    Readied,
    Reshuffled,
    Stalemate,
    TimedOut,
    data_of,
    event_from,
)
from service.game.evolve import evolve, replay
from service.game.levels import LEVELS, Level
from service.game.refusals import (
    AlreadyStarted,
    CardNotInHand,
    GameOver,
    InvalidSetup,
    NotDue,
    NotRami,
    NotSeated,
    NotStarted,
    NotYourTurn,
    TableFull,
    TableNotFull,
    WrongPhase,
)
from service.game.runs import Layout, winning_hands, winning_layout
from service.game.seed import Seed
from service.game.setup import Deal, Difficulty, Options
from service.game.state import Game, Seat, Status, Turn
from service.game.views import OwnView, TableView, data_seen_by, own_view, table_view
from service.times import Millis

__all__ = [
    "ALL_CARDS",
    "CHAMELEON",
    "LEVELS",
    "RANK",
    "AlreadyStarted",
    "CallRami",
    "Cancel",
    "Card",
    "CardNotInHand",
    "Cards",
    "Command",
    "Create",
    "Created",
    "Deal",
    "Dealt",
    "Difficulty",
    "Discard",
    "Discarded",
    "Draft",
    "Draw",
    "Drew",
    "Ended",
    "Event",
    "Expire",
    "Forfeit",
    "Forfeited",
    "Game",
    "GameOver",
    "InvalidSetup",
    "Join",
    "Joined",
    "Layout",
    "Leave",
    "Left",
    "Level",
    "Millis",
    "Next",
    "NotDue",
    "NotRami",
    "NotSeated",
    "NotStarted",
    "NotYourTurn",
    "Options",
    "OwnView",
    "Pile",
    "Rami",
    "Readied",
    "Ready",
    "Refusal",
    "Reshuffled",
    "Seat",
    "Seed",
    "Stalemate",
    "Start",
    "Status",
    "TableFull",
    "TableNotFull",
    "TableView",
    "TimedOut",
    "Turn",
    "WrongPhase",
    "data_of",
    "data_seen_by",
    "decide",
    "event_from",
    "evolve",
    "expires_at",
    "in_order",
    "own_view",
    "play",
    "replay",
    "table_view",
    "winning_hands",
    "winning_layout",
    "without",
]
