"""What a seat may see. Every hidden card is withheld here, and nowhere else."""

from typing import Any

from msgspec import Struct

from service.game import events as e
from service.game.cards import Card, Cards, Pile
from service.game.levels import Level
from service.game.runs import winning_hands
from service.game.setup import Options
from service.game.state import Game


class OwnView(Struct, frozen=True):
    """A seat's own cards, and its legal moves."""

    seat: int
    hand: Cards
    drawn: Card | None
    can_draw: tuple[Pile, ...]
    can_discard: Cards
    #: The discards that win. Withheld when players have to spot it themselves.
    can_rami: Cards | None


class TableView(Struct, frozen=True):
    """The cards as anyone at the table sees them."""

    level: Level
    options: Options
    hand_sizes: tuple[int, ...]
    stock_size: int
    discard_size: int
    discard_top: Card | None


def own_view(game: Game, seat: int) -> OwnView:
    hand = game.round.hands[seat] if game.round.hands else ()
    turn = game.turn if game.turn and game.turn.seat == seat else None
    drawn = turn.drawn if turn else None
    can_discard = hand if drawn else ()
    can_rami = None
    if game.options.declare == "auto":
        can_rami = _winning_discards(game.level, hand) if drawn else ()
    can_draw: tuple[Pile, ...] = ("stock", "discard") if turn and not drawn else ()
    return OwnView(seat, hand, drawn, can_draw, can_discard, can_rami)


def _winning_discards(level: Level, hand: Cards) -> Cards:
    held, winning = frozenset(hand), winning_hands(level)
    return tuple([card for card in hand if held - {card} in winning])


def table_view(game: Game) -> TableView:
    round = game.round
    return TableView(
        game.level,
        game.options,
        hand_sizes=tuple(map(len, round.hands)) or (0,) * len(game.seats),
        stock_size=len(round.stock),
        discard_size=len(round.discard_pile),
        discard_top=round.discard_pile[-1] if round.discard_pile else None,
    )


def data_seen_by(event: e.Event, seat: int | None) -> dict[str, Any]:
    """An event's `data` during play, for a seat or (with `None`) a spectator.

    It starts from what the event's type declares public, so a forgotten field stays hidden.
    """
    data = {
        name: value if name in event.public else None for name, value in e.data_of(event).items()
    }
    match event:
        case e.Drew() if event.pile == "discard" or event.seat == seat:
            data["card"] = event.card
        case e.Dealt():
            data["hands"] = [hand if n == seat else None for n, hand in enumerate(event.hands)]
    return data
