"""Which events a portal is told of, and how a message is signed."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import NamedTuple

import msgspec
from standardwebhooks import Webhook

from service.audit.chain import Entry
from service.game import Dealt, Ended, Event, Millis, Rami, Stalemate
from service.store.players import FindPlayer
from service.store.portals import Portal
from service.summaries import summary
from service.tables import Table
from service.times import SECOND, to_timestamp


class Message(NamedTuple):
    type: str
    game_id: str
    version: int

    @property
    def id(self) -> str:
        return f"msg_{self.game_id}_{self.version}"

    def body(self, table: Table, find_player: FindPlayer) -> bytes:
        """`table` is the game at this message's version."""
        timestamp, data = to_timestamp(table.game.updated_at), summary(table, find_player)
        return msgspec.json.encode({"type": self.type, "timestamp": timestamp, "data": data})

    def headers(self, body: bytes, portal: Portal, now: Millis) -> dict[str, str]:
        sent_at = datetime.fromtimestamp(now // SECOND, UTC)
        signatures = [
            Webhook(secret).sign(self.id, sent_at, body.decode())
            for secret, expires_at in portal.webhook_secrets.items()
            if now < expires_at
        ]
        return {
            "Content-Type": "application/json",
            "User-Agent": "Rami",
            "webhook-id": self.id,
            "webhook-timestamp": str(now // SECOND),
            "webhook-signature": " ".join(signatures),
        }


def first_message(game_id: str, entries: Iterable[Entry], since: Millis) -> Message | None:
    for entry in entries:
        if entry.at >= since and (message_type := _type_for(entry.event)):
            return Message(message_type, game_id, entry.version)
    return None


def _type_for(event: Event) -> str | None:
    match event:
        case Dealt(round=1):
            return "game.started"
        case Rami() | Stalemate():
            return "round.ended"
        case Ended():
            return "game.ended"
    return None
