"""Games, events and players as one viewer may see them."""

from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from service.application.access import Caller
from service.application.games.outages import extended_limit
from service.application.lobby.rematches import rematch_id
from service.application.people import policy
from service.application.people.players import SignedIn
from service.application.services import Services
from service.cache import Cache
from service.coach.judge import hint_for
from service.eventsourcing.chain import Entry
from service.game import (
    Event,
    InvalidSetup,
    Level,
    data_of,
    data_seen_by,
    own_view,
    table_view,
    winning_hands,
)
from service.game.cards import CHAMELEON_STANDS_FOR
from service.game.clock import bots_fill_at, ready_by
from service.game.table import Table
from service.store.people.players import FindPlayer, Player
from service.store.people.portals import PUPILS, Portal
from service.times import to_timestamp

Document = dict[str, Any]

#: What viewers see alike, by the game's hash and names. The mover and every stream need it at once.
_common_parts: Cache[tuple[object, ...], Document] = Cache(100)


class Viewer(Struct, frozen=True):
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
    """The game as its log has it at the table's version."""
    players = [find_player(s.player_id) if s.player_id else None for s in table.game.seats]
    # Anyone may sit at a public table or watch it, so a guest's typed name is not shown there.
    # Its invite code proves no friendship: every stranger who takes a seat is given it.
    is_public = table.game.options.visibility == "public"
    entered = table.header.tournament_id
    names = [((is_public and p.alias) or p.name_in(entered)) if p else None for p in players]
    key = table.hash, viewer.is_portal, *names
    if (common := _common_parts.get(key)) is None:
        _common_parts.put(key, common := _seen_by_anyone(table, players, names, viewer.is_portal))
    document = common.copy()
    if viewer.seat is not None:
        you = document["you"] = asdict(own_view(table.game, viewer.seat))
        you["hint"] = hint_for(table.game, viewer.seat)
        if (own := players[viewer.seat]) and own.name_in(entered) != names[viewer.seat]:
            seats = document["seats"] = common["seats"].copy()
            seats[viewer.seat] = seats[viewer.seat] | {"name": own.name_in(entered)}
    if common["status"] == "waiting" and (viewer.is_portal or viewer.seat is not None):
        document["invite_code"] = table.header.invite_code
    return document


def live_game_document(rami: Services, table: Table, viewer: Viewer) -> Document:
    """With any time that an outage has added, which is in no event."""
    document, game = game_document(table, viewer, rami.store.players.get), table.game
    if limit := extended_limit(game, rami.heartbeat.outage):
        if game.turn and game.turn.deadline:
            document["turn"] = document["turn"] | {"deadline": to_timestamp(limit)}
        elif document["ready_by"]:
            document["ready_by"] = to_timestamp(limit)
    return document


def current_game_document(rami: Services, table: Table, viewer: Viewer) -> Document:
    """Also with `rematch_id`, which appears after the log has closed."""
    document = live_game_document(rami, table, viewer)
    may_ask = table.game.result and (viewer.is_portal or viewer.seat is not None)
    if may_ask and rami.tables.logs.rematch_exists(table.id, rematch_id(table.id)):
        document["rematch_id"] = rematch_id(table.id)
    return document


def minimal_document(table: Table, viewer: Viewer) -> Document:
    turn = table.game.turn
    drawn = turn.drawn if turn and turn.seat == viewer.seat else None
    return {"version": table.version, "hash": table.hash, "drawn": drawn}


def event_document(entry: Entry[Event], table: Table, viewer: Viewer) -> Document:
    event = entry.event
    return entry.document(data_of(event) if table.game.result else data_seen_by(event, viewer.seat))


def presence_document(seats_online: list[bool]) -> Document:
    items = [{"seat": seat, "online": online} for seat, online in enumerate(seats_online)]
    return {"items": items, "next_cursor": None}


def player_documents(rami: Services, players: list[Player], portal: Portal) -> list[Document]:
    online = rami.store.presence.online([player.id for player in players])
    return [player_document(player, portal, player.id in online) for player in players]


def player_document(player: Player, portal: Portal, online: bool) -> Document:
    return {
        "id": player.id,
        "name": player.name,
        "alias": player.alias,
        "external_id": player.external_id,
        "banned": player.banned,
        "group": player.group,
        "online": online,
        "staff": player.staff,
        "may": policy.permissions(PUPILS if player.is_a_guests_pupil else portal),
        "require_ready": portal.require_ready,
    }


def signed_in_document(rami: Services, signed_in: SignedIn) -> Document:
    player, token, expires_at = signed_in
    expiry = to_timestamp(expires_at) if expires_at else None
    [profile] = player_documents(rami, [player], policy.portal_of(rami, player))
    return profile | {"token": token, "expires_at": expiry}


def portal_document(portal: Portal) -> Document:
    return {
        "id": portal.id,
        "name": portal.name,
        "players_may": policy.permissions(portal),
        "require_ready": portal.require_ready,
        "turn_reminder_seconds": portal.turn_reminder_seconds,
        "retention_days": portal.retention_days,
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


def _seen_by_anyone(
    table: Table, players: list[Player | None], names: list[str | None], is_portal: bool
) -> Document:
    game, header = table.game, table.header
    cards, turn, dealt = table_view(game), game.turn, game.round.number > 0
    fill_at, limit = (None, None) if dealt else (bots_fill_at(game), ready_by(game))
    return {
        "id": game.id,
        "version": game.version,
        "status": game.status,
        "level": game.level.number,
        "options": game.options,
        "scripted": game.scripted,
        "practice": game.practice,
        "reference": header.reference,
        "creator_id": header.creator,
        "invite_code": None,
        "bots_fill_at": fill_at and to_timestamp(fill_at),
        "ready_by": limit and to_timestamp(limit),
        "tournament_id": header.tournament_id,
        "rematch_id": None,
        "rematch_of": header.rematch_of,
        "created_at": to_timestamp(game.created_at),
        "ended_at": to_timestamp(game.updated_at) if game.result else None,
        "seed_commitment": header.seed.commitment,
        "hash": table.hash,
        "round": game.round.number if dealt else None,
        "leader": game.round.leader if dealt else None,
        "seats": [
            {
                "seat": number,
                "kind": seat.kind,
                "player_id": seat.player_id,
                "external_id": player.external_id if player and is_portal else None,
                "name": names[number],
                "difficulty": seat.difficulty,
                "points": seat.points,
                "hand_size": cards.hand_sizes[number],
                "out": seat.out,
                "ready": game.is_ready(number),
            }
            for number, (seat, player) in enumerate(zip(game.seats, players, strict=True))
        ],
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
        "you": None,
        "last_round": game.last_round,
        "result": game.result,
    }
