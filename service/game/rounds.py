"""How a round is dealt, and what follows its end."""

from itertools import chain, islice

from service.game.cards import in_order
from service.game.clock import TIME_TO_LOOK_AT_THE_DEAL, turn_for
from service.game.draft import Draft
from service.game.events import Dealt, Ended, Next, Rami, Stalemate
from service.game.practice import practice_deal
from service.game.runs import Layout
from service.game.setup import Deal
from service.game.state import Game

MAX_TURNS = 200
MAX_STALEMATES_IN_A_ROW = 3

#: The shuffle that draws lots for the first leader. Shuffles of cards count from 1.
_LOTS = 0


def deal(draft: Draft) -> None:
    game = draft.game
    leader = game.seat_after(game.round.leader) if game.round.number else first_leader(game)
    if game.practice:
        leader = _player_from(game, leader)
        cards = practice_deal(game, game.practice, leader)
    elif game.round.number < len(game.deals):
        cards = _scripted_deal(game)
    else:
        cards = _shuffled_deal(game)
    hands = tuple(map(in_order, cards.hands))
    first_turn = turn_for(draft, leader, extra=TIME_TO_LOOK_AT_THE_DEAL)
    draft.add(Dealt(game.round.number + 1, leader, hands, cards.face_up, cards.stock, first_turn))


def first_leader(game: Game) -> int:
    if game.named_leader is not None:
        return game.named_leader
    if game.options.first_leader == "random":
        return game.chance.shuffle(range(len(game.seats)), _LOTS)[0]
    return 0


def turn_after(draft: Draft, seat: int) -> Next | None:
    """The turn that follows this seat's, unless the round has had its last."""
    if draft.game.round.turns_opened >= MAX_TURNS:
        return None
    return turn_for(draft, draft.game.seat_after(seat))


def win(draft: Draft, seat: int, layout: Layout) -> None:
    draft.add(Rami(seat, layout.runs, layout.chameleon_as))
    if draft.game.seats[seat].points >= draft.game.options.points_to_win:
        draft.add(Ended(seat, "points"))
    else:
        deal(draft)


def stalemate(draft: Draft) -> None:
    draft.add(Stalemate(draft.game.round.number))
    if draft.game.stalemates_in_a_row >= MAX_STALEMATES_IN_A_ROW:
        draft.add(Ended(_alone_in_the_lead(draft.game), "stalemate"))
    else:
        deal(draft)


def _player_from(game: Game, seat: int) -> int:
    """The lead skips the bots, since only the leader sees the card that was dealt face up."""
    players = [number for number in game.seats_in if number in game.humans] or [seat]
    return next((number for number in players if number >= seat), players[0])


def _shuffled_deal(game: Game) -> Deal:
    cards = iter(game.chance.shuffle(game.level.deck, game.stocks_made + 1))
    size = game.level.hand_size
    hands = tuple(() if seat.out else tuple(islice(cards, size)) for seat in game.seats)
    return Deal(hands, next(cards), tuple(cards))


def _scripted_deal(game: Game) -> Deal:
    """The script's deal. Hands meant for seats that are out go under the stock."""
    script = game.deals[game.round.number]
    seated = list(zip(game.seats, script.hands, strict=True))
    hands = tuple(() if seat.out else hand for seat, hand in seated)
    spare = chain.from_iterable(hand for seat, hand in seated if seat.out)
    return Deal(hands, script.face_up, (*script.stock, *spare))


def _alone_in_the_lead(game: Game) -> int | None:
    best = max(game.seats[seat].points for seat in game.seats_in)
    leaders = [seat for seat in game.seats_in if game.seats[seat].points == best]
    return leaders[0] if len(leaders) == 1 else None
