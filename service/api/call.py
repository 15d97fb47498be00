"""One request, as a route sees it: parsed, and ready to be answered."""

from typing import Any

from flask import Request, Response, url_for

from service.api import envelope, proxies
from service.api.fast.response import JsonResponse
from service.api.rendering import Viewer, live_game_document
from service.application.access import Caller, Device
from service.application.actions.recording import record
from service.application.classes.access import require_a_pupils_old_seat
from service.application.services import Services
from service.application.streams import tickets
from service.eventsourcing.event_store import IdempotencyKey
from service.game.table import Table
from service.times import to_timestamp


class Call:
    #: Set before the route runs, unless the route is open to all.
    caller: Caller
    #: Set in its place, if the route is open to devices and one has called.
    device: Device | None = None
    body: dict[str, Any]
    query: dict[str, Any]
    key: IdempotencyKey | None = None

    def __init__(self, request: Request, rami: Services) -> None:
        self.request = request
        self.rami = rami

    @property
    def bearer(self) -> str | None:
        """What follows `Bearer`, if there is an `Authorization` header at all."""
        if (header := self.request.environ.get("HTTP_AUTHORIZATION")) is None:
            return None
        scheme, _, secret = header.partition(" ")
        return secret.strip() if scheme.lower() == "bearer" else ""

    @property
    def address(self) -> str:
        return proxies.client_address(self.request.environ, self.rami.settings.trusted_proxies)

    @property
    def languages(self) -> list[str]:
        """From `Accept-Language`, the most wanted first."""
        return [tag for tag, quality in self.request.accept_languages if quality]

    def authenticate(self, *, auditing: bool = False) -> Caller:
        caller = self.rami.authenticator.admit_bearer(self.bearer or "", auditing=auditing)
        return self._admitted(caller)

    def authenticate_device_or_caller(self) -> None:
        self.device = self.rami.authenticator.admit_device(self.bearer or "")
        if self.device:
            self.rami.limits.requests.spend(self.device.digest)
        else:
            self.authenticate()

    def authenticate_for_stream(self, subject: str) -> Caller:
        """By the query's ticket if there is one, and otherwise as usual."""
        if (ticket := self.query.get("ticket")) is None:
            return self.authenticate()
        credential = tickets.redeem(self.rami.store, ticket, subject)
        return self._admitted(self.rami.authenticator.admit(credential))

    def viewer_at(self, table: Table) -> Viewer:
        """For a route that takes `as_seat`. Each look through somebody's eyes is recorded."""
        if (as_seat := self.query.get("as_seat")) is None or self.caller.is_portal:
            viewer = Viewer.of(self.caller, table, as_seat)
        else:
            require_a_pupils_old_seat(self.rami, self.caller, table, as_seat)
            viewer = Viewer(as_seat, is_portal=False)
        if as_seat is not None:
            seated = table.game.seats[as_seat].player_id
            record(self.rami, self.caller, "hand_read", player_id=seated, game_id=table.id)
        return viewer

    def answer(self, document: object, status: int = 200) -> Response:
        return JsonResponse(document, status)

    def answer_game(self, table: Table, status: int = 200) -> Response:
        self.request.environ[envelope.GAME_ID] = table.id
        viewer = Viewer.of(self.caller, table)
        return self.answer(live_game_document(self.rami, table, viewer), status)

    def answer_ticket(self, subject: str, endpoint: str, **path: Any) -> Response:
        ticket, expires_at = tickets.issue(self.rami.store, self.caller, self.bearer or "", subject)
        url = url_for(endpoint, ticket=ticket, **path)
        return self.answer({"url": url, "expires_at": to_timestamp(expires_at)})

    def _admitted(self, caller: Caller) -> Caller:
        self.caller = caller
        if caller.player_id:
            self.rami.store.presence.note_request(caller.player_id)
            self.rami.limits.requests.spend(caller.player_id)
        return caller
