"""Games, events and players as one viewer may see them."""

from typing import Any, NamedTuple

from service.access import Caller
from service.audit.chain import Entry
from service.game import (
    Game,
    InvalidSetup,
    Level,
    data_seen_by,
    own_view,
    table_view,
    winning_hands,
)
from service.game.cards import CHAMELEON_STANDS_FOR
from service.game.times import to_timestamp
from service.lobby import rematch_id
from service.store import Store
from service.store.players import FindPlayer, Player
from service.tables import Table

Document = dict[str, Any]


class Viewer(NamedTuple):
    """Whose cards are shown, if anyone's, and whether the portal's own fields are."""

    seat: int | None
    is_portal: bool

    @classmethod
    def of(cls, caller: Caller, table: Table, as_seat: int | None = None) -> "Viewer":
        if as_seat is None:
            return cls(caller.seat_at(table), caller.is_portal)
        caller.require_portal()
        if as_seat >= len(table.game.seats):
            raise InvalidSetup("as_seat", f"This table has no seat {as_seat}.")
        return cls(as_seat, is_portal=True)


def game_document(table: Table, viewer: Viewer, find_player: FindPlayer) -> Document:
    game, header = table.game, table.header
    cards, turn, dealt = table_view(game), game.turn, game.round.number > 0
    may_invite = game.status == "waiting" and (viewer.is_portal or viewer.seat is not None)
    return {
        "id": game.id,
        "version": game.version,
        "status": game.status,
        "level": game.level.number,
        "options": game.options,
        "scripted": bool(game.deals),
        "reference": header.reference,
        "invite_code": header.invite_code if may_invite else None,
        "rematch_id": None,
        "created_at": to_timestamp(game.created_at),
        "ended_at": to_timestamp(game.updated_at) if game.result else None,
        "seed_commitment": header.seed.commitment,
        "hash": table.hash,
        "round": game.round.number if dealt else None,
        "leader": game.round.leader if dealt else None,
        "seats": _seats(game, cards.hand_sizes, viewer, find_player),
        "turn": turn
        and {
            "seat": turn.seat,
            "phase": turn.phase,
            "number": turn.number,
            "deadline": turn.deadline,
        },
        "stock_size": cards.stock_size if dealt else None,
        "discard_size": cards.discard_size if dealt else None,
        "discard_top": cards.discard_top,
        "you": None if viewer.seat is None else own_view(game, viewer.seat),
        "last_round": game.last_round,
        "result": game.result,
    }


def current_game_document(store: Store, table: Table, viewer: Viewer) -> Document:
    """With `rematch_id`, which appears after the log has closed and so belongs to no version."""
    document = game_document(table, viewer, store.players.get)
    if table.game.result and store.logs.exists(next_id := rematch_id(table.game.id)):
        document["rematch_id"] = next_id
    return document


def event_document(entry: Entry, table: Table, viewer: Viewer) -> Document:
    return entry.document(None if table.game.result else data_seen_by(entry.event, viewer.seat))


def player_document(player: Player) -> Document:
    return {
        "id": player.id,
        "name": player.name,
        "external_id": player.external_id,
        "banned": player.banned,
    }


def level_document(level: Level) -> Document:
    return {
        "level": level.number,
        "min_players": level.min_players,
        "max_players": level.max_players,
        "hand_size": level.hand_size,
        "runs": level.runs,
        "cards": level.deck,
        "chameleon_stands_for": CHAMELEON_STANDS_FOR,
        "winning_hands": len(winning_hands(level)),
    }


def _seats(
    game: Game, hand_sizes: tuple[int, ...], viewer: Viewer, find_player: FindPlayer
) -> list[Document]:
    seats = []
    for number, seat in enumerate(game.seats):
        player = find_player(seat.player_id) if seat.player_id else None
        seats.append(
            {
                "seat": number,
                "kind": seat.kind,
                "player_id": seat.player_id,
                "external_id": player.external_id if player and viewer.is_portal else None,
                "name": player and player.name,
                "difficulty": seat.difficulty,
                "points": seat.points,
                "hand_size": hand_sizes[number],
                "out": seat.out,
            }
        )
    return seats
