"""Which events a portal is told of, and how a message is signed."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import NamedTuple

import msgspec
from standardwebhooks import Webhook

from service.application.results.summaries import summary
from service.eventsourcing.chain import Entry
from service.game import Dealt, Ended, Event, Rami, Stalemate
from service.game.table import Table
from service.store import Store
from service.store.people.portals import Portal
from service.times import SECOND, Millis, to_timestamp


class Message(NamedTuple):
    type: str
    game_id: str
    version: int
    id: str

    def body(self, table: Table, store: Store) -> bytes:
        """`table` is the game at this message's version."""
        data = summary(table, store.players.get_unless_erased, store.directory.group_name)
        timestamp = to_timestamp(table.game.updated_at)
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


def first_message(
    game_id: str, entries: Iterable[Entry[Event]], since: Millis, upgraded_at: Millis
) -> Message | None:
    for entry in entries:
        if entry.at >= since and (message_type := _type_for(entry.event)):
            return Message(message_type, game_id, entry.version, _id(game_id, entry, upgraded_at))
    return None


def _id(game_id: str, entry: Entry[Event], upgraded_at: Millis) -> str:
    """With the hash, since after a restore another event can have the same version.

    An event from store format 1 keeps the id under which its portal may already have had it.
    """
    id = f"msg_{game_id}_{entry.version}"
    return id if entry.at < upgraded_at else f"{id}_{entry.hash[:16]}"


def _type_for(event: Event) -> str | None:
    match event:
        case Dealt(round=1):
            return "game.started"
        case Rami() | Stalemate():
            return "round.ended"
        case Ended():
            return "game.ended"
    return None
