"""A bot's whole turn, as the commands that it gives. Workers play them, and audits replay them."""

from collections.abc import Sequence

from service.bots import BOTS, sight_of
from service.game import (
    CallRami,
    Command,
    Discard,
    Draft,
    Draw,
    Event,
    Game,
    play,
    winning_layout,
    without,
)


def bot_turn(game: Game, seen: Sequence[Event]) -> list[Command]:
    """The two moves of the bot whose turn it is, given the round's events so far.

    They are tried out first, so that an illegal one raises here.
    """
    assert game.turn
    seat = game.turn.seat
    difficulty = game.seats[seat].difficulty
    assert difficulty
    bot, draft = BOTS[difficulty](game.chance.for_bot(game.version)), Draft(game, game.updated_at)
    draw = Draw(seat, bot.choose_pile(sight_of(game, seat, [*seen])))
    play(draft, draw)
    card = bot.choose_discard(sight_of(draft.game, seat, [*seen, *draft.events]))
    wins = winning_layout(game.level, without(draft.game.round.hands[seat], card))
    discard = CallRami(seat, card) if wins else Discard(seat, card)
    play(draft, discard)
    return [draw, discard]


def neutral_turn(game: Game) -> list[Command]:
    """What is played for a bot that fails: the stock's top card is drawn and thrown away."""
    assert game.turn
    return [Draw(game.turn.seat, "stock"), Discard(game.turn.seat, game.round.stock[0])]
