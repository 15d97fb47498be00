"""Stream tickets: a stand-in for a token that is safe enough to put in a URL."""

import hmac
from typing import cast

from msgspec.structs import astuple

from service.application.access import Caller
from service.application.errors import Unauthenticated
from service.store import Store
from service.store.people.credentials import Credential, Kind
from service.times import DAY, Millis

#: `EventSource` reconnects with the same URL, so a ticket has to last through a game.
LIFETIME: Millis = DAY // 2
#: Asking again within this time gives the same ticket, so a flaky network cannot fill the store.
_RENEWAL: Millis = DAY // 24


def issue(store: Store, caller: Caller, bearer: str, subject: str) -> tuple[str, Millis]:
    """`subject` is what the stream follows, such as a game's id."""
    now = store.clock.now()
    expires_at = now - now % _RENEWAL + _RENEWAL + LIFETIME
    ticket = hmac.digest(bearer.encode(), f"{subject} {expires_at}".encode(), "sha256")[:20].hex()
    credential = " ".join(astuple(caller.credential))
    store.reservations.reserve("ticket", f"{subject} {ticket}", credential, expires_at - now)
    return ticket, min(expires_at, caller.expires_at)


def redeem(store: Store, ticket: str, subject: str) -> Credential:
    if (found := store.reservations.find("ticket", f"{subject} {ticket}")) is None:
        raise Unauthenticated("This ticket has expired, or is for another stream. Get a new one.")
    kind, owner, digest = found.split()
    return Credential(cast(Kind, kind), owner, digest)
