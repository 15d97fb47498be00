"""A bot's turn, as commands. Workers play them, and an audit asks for them again."""

from collections.abc import Sequence

from service.bots import BOTS
from service.bots.bot import Bot
from service.bots.sight import sight_of
from service.game import (
    CallRami,
    Command,
    Difficulty,
    Discard,
    Draft,
    Draw,
    Event,
    Game,
    play,
    winning_layout,
    without,
)


def needs_history(difficulty: Difficulty) -> bool:
    """Whether this bot remembers the round. For the others, `seen` may be left empty."""
    return difficulty == "hard"


def bot_turn(game: Game, seen: Sequence[Event]) -> list[Command]:
    """The turn of the bot that is about to draw. `seen` holds the round's events, from its deal."""
    assert game.turn
    difficulty = game.seats[game.turn.seat].difficulty
    assert difficulty
    return turn_of(BOTS[difficulty](turn_seed(game)), game, seen)


def neutral_turn(game: Game) -> list[Command]:
    """What is played in place of a bot that fails: the stock's top card, drawn and discarded."""
    assert game.turn
    return [Draw(game.turn.seat, "stock"), Discard(game.turn.seat, game.round.stock[0])]


def turn_seed(game: Game) -> int:
    return game.chance.for_bot(game.version)


def turn_of(bot: Bot, game: Game, seen: Sequence[Event]) -> list[Command]:
    """Raises if the bot picks a pile or a card that it cannot."""
    assert game.turn
    seat, draft = game.turn.seat, Draft(game, game.updated_at)
    draw = Draw(seat, bot.choose_pile(sight_of(game, seat, seen)))
    play(draft, draw)
    card = bot.choose_discard(sight_of(draft.game, seat, [*seen, *draft.events]))
    wins = winning_layout(game.level, without(draft.game.round.hands[seat], card))
    return [draw, CallRami(seat, card) if wins else Discard(seat, card)]
