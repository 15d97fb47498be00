"""A turn: draw a card, then discard one, and perhaps call Rami."""

from service.game import rounds
from service.game.cards import Card, Cards, Pile, without
from service.game.draft import Draft
from service.game.events import Discarded, Drew, Hinted, Reshuffled
from service.game.refusals import (
    CardNotInHand,
    CoachOff,
    NotRami,
    NotSeated,
    NotStarted,
    NotYourTurn,
    WrongPhase,
)
from service.game.runs import stray_cards, winning_layout
from service.game.state import Game, Phase, Turn

#: For one seat in one game. With no limit, a log could grow longer than an audit will read.
MAX_HINTS = 500


def draw(draft: Draft, seat: int, pile: Pile) -> Card:
    _require_turn(draft.game, seat, "draw")
    round = draft.game.round
    card = round.stock[0] if pile == "stock" else round.discard_pile[-1]
    draft.add(Drew(seat, pile, card))
    if not draft.game.round.stock:
        _turn_the_pile_over(draft)
    return card


def discard(draft: Draft, seat: int, card: Card) -> None:
    game = draft.game
    kept = _hand_after_discarding(game, seat, card)
    if game.options.declare == "auto" and winning_layout(game.level, kept):
        call_rami(draft, seat, card)
    else:
        pass_the_turn(draft, seat, card)


def call_rami(draft: Draft, seat: int, card: Card) -> None:
    kept = _hand_after_discarding(draft.game, seat, card)
    if (layout := winning_layout(draft.game.level, kept)) is None:
        raise NotRami(stray_cards(draft.game.level, kept))
    draft.add(Discarded(seat, card, next=None))
    rounds.win(draft, seat, layout)


def ask_for_hint(draft: Draft, seat: int) -> None:
    if not draft.game.options.coach:
        raise CoachOff("This table has no hints. Make one with `options.coach`.")
    if _require_own_turn(draft.game, seat).hinted:
        return
    if draft.game.seats[seat].hints >= MAX_HINTS:
        raise CoachOff(f"You have had this game's {MAX_HINTS} hints.")
    draft.add(Hinted(seat))


def pass_the_turn(draft: Draft, seat: int, card: Card) -> None:
    draft.add(Discarded(seat, card, rounds.turn_after(draft, seat)))
    if draft.game.turn is None:
        rounds.stalemate(draft)


def require_in_play(game: Game, seat: int) -> Turn:
    if game.turn is None:
        raise NotStarted("The cards have not been dealt. Wait for the table to fill.")
    if seat not in range(len(game.seats)) or game.seats[seat].out:
        raise NotSeated(f"Seat {seat} is out of this game.")
    return game.turn


def _require_own_turn(game: Game, seat: int) -> Turn:
    turn = require_in_play(game, seat)
    if turn.seat != seat:
        raise NotYourTurn(f"It is seat {turn.seat}'s turn. Wait for yours.")
    return turn


def _require_turn(game: Game, seat: int, phase: Phase) -> None:
    if _require_own_turn(game, seat).phase != phase:
        raise WrongPhase(
            "Draw a card first." if phase == "discard" else "You have drawn. Now discard a card."
        )


def _hand_after_discarding(game: Game, seat: int, card: Card) -> Cards:
    _require_turn(game, seat, "discard")
    hand = game.round.hands[seat]
    if card not in hand:
        raise CardNotInHand(f"You do not hold {card}. Discard one of {', '.join(hand)}.")
    return without(hand, card)


def _turn_the_pile_over(draft: Draft) -> None:
    game = draft.game
    stock = game.round.discard_pile
    if game.options.turn_over == "shuffle":
        stock = game.chance.shuffle(stock, game.stocks_made + 1)
    draft.add(Reshuffled(len(stock), stock))
