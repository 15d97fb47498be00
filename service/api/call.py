"""One request, as a route sees it: parsed, and ready to be answered."""

from typing import Any

from flask import Request, Response

from service.access import Caller
from service.api import envelope, proxies
from service.api.rendering import Viewer, game_document
from service.api.responses import JsonResponse
from service.api.services import Services
from service.store import credentials
from service.store.credentials import Credential
from service.store.logs import IdempotencyKey
from service.tables import Table


class Call:
    #: Set before the route runs, unless the route is open to all.
    caller: Caller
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

    def authenticate(self, credential: Credential | None = None) -> Caller:
        self.caller = self.rami.gate.admit(credential or credentials.parse(self.bearer or ""))
        if self.caller.player_id:
            self.rami.limits.requests.spend(self.caller.player_id)
        return self.caller

    def visible_table(self, game_id: str) -> Table:
        table = self.rami.tables.load(game_id)
        self.caller.require_sight_of(table)
        return table

    def answer(self, document: object, status: int = 200) -> Response:
        return JsonResponse(document, status)

    def answer_game(self, table: Table, status: int = 200) -> Response:
        self.request.environ[envelope.GAME_ID] = table.game.id
        viewer = Viewer.of(self.caller, table)
        return self.answer(game_document(table, viewer, self.rami.store.players.get), status)
