"""Stream tickets: a stand-in for a token that is safe enough to put in a URL."""

import secrets
from typing import cast

from service.access import Caller
from service.errors import Unauthenticated
from service.game import Millis
from service.game.times import DAY
from service.store import Store
from service.store.credentials import Credential, Kind

#: `EventSource` reconnects with the same URL, so a ticket has to last through a game.
LIFETIME: Millis = DAY // 2


def issue(store: Store, caller: Caller, game_id: str) -> tuple[str, Millis]:
    ticket = secrets.token_urlsafe(24)
    store.reservations.reserve(
        "ticket", f"{game_id} {ticket}", " ".join(caller.credential), LIFETIME
    )
    return ticket, min(store.clock.now() + LIFETIME, caller.expires_at)


def redeem(store: Store, ticket: str, game_id: str) -> Credential:
    if (found := store.reservations.find("ticket", f"{game_id} {ticket}")) is None:
        raise Unauthenticated("This ticket has expired, or is for another game. Get a new one.")
    kind, owner, digest = found.split()
    return Credential(cast(Kind, kind), owner, digest)
