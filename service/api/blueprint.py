"""Declaring an operation: one decorator checks its requests and writes its part of the spec."""

import re
from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any, Literal

import flask_smorest
from flask import Response
from marshmallow import Schema

from service.api import envelope, parsing
from service.api.call import Call
from service.api.fast.app import request_and_app
from service.api.schemas import answers
from service.api.schemas.requests import Nothing
from service.application.games import damage
from service.eventsourcing.errors import Refusal, UnreadableLog
from service.store.client.confirming import confirm

View = Callable[..., Response]

#: `required` authenticates before the route runs. With `optional`, the route does it if need be.
#: `audit` is `required`, and also takes a portal's audit key.
#: `device` is `required`, and also takes the token of a class's device.
Auth = Literal["required", "audit", "device", "optional", "none"]

#: Where an operation's request headers wait for `spec`. As `parameters`, they would replace
#: those of its query.
HEADERS = "x-headers"

#: The options of every operation on an existing table that the rules can refuse.
CHANGES_A_GAME: dict[str, Any] = {"answer": answers.Game, "idempotent": True, "errors": [409]}


class Blueprint(flask_smorest.Blueprint):  # type: ignore[misc]
    def operation(
        self,
        method_and_rule: str,
        *,
        answer: type[Schema] | None = None,
        status: int = 200,
        body: type[Schema] | None = None,
        query: type[Schema] | None = None,
        auth: Auth = "required",
        idempotent: bool = False,
        only_appends: bool = False,
        errors: Iterable[int] = (),
        doc: dict[str, Any] | None = None,
    ) -> Callable[[View], View]:
        """The view gets a `Call`, then the path's parameters. `doc` is merged into the spec.

        `only_appends` spares a move a second wait for Redis's replicas: see `_confirmed`.
        """
        method, rule = method_and_rule.split()
        route = re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", rule)
        body_schema = (body or Nothing)() if method in ("POST", "PATCH") else None
        # A load balancer's probe may carry any query. The API refuses one that it would ignore.
        query_schema = (query or Nothing)() if query or rule.startswith("/v1/") else None

        def register(view: View) -> View:
            @wraps(view)
            def handle(**path: str) -> Response:
                request, app = request_and_app()
                call = Call(request, app.extensions["rami"])
                request.environ[envelope.ROUTE] = route
                request.environ[envelope.GAME_ID] = path.get("game_id")
                if auth in ("required", "audit"):
                    call.authenticate(auditing=auth == "audit")
                elif auth == "device":
                    call.authenticate_device_or_caller()
                if query_schema and (query or request.query_string):
                    call.query = parsing.query(request, query_schema)
                if body_schema:
                    call.body = parsing.body(request, body_schema)
                if idempotent:
                    call.key = parsing.idempotency_key(request, call.caller.id, call.body)
                try:
                    return view(call, **path)
                except UnreadableLog as error:
                    damage.hide_from_outsiders(call.caller, error)
                    raise

            answering = handle if method == "GET" or only_appends else _confirmed(handle)
            # Smorest's decorators write the spec. Their wrappers, which parse and dump in a slower,
            # more general way, stay off the request's path.
            statuses = {*errors, *_common_errors(auth, rule, body_schema, query_schema)}
            documented = self._document(view, status, answer, body, query, statuses)
            extras = _extras(view, auth, idempotent, doc or {})
            vars(answering)["_apidoc"] = self.doc(**extras)(documented)._apidoc
            self.add_url_rule(rule, view_func=answering, methods=[method])
            return view

        return register

    def _document(
        self,
        view: Any,
        status: int,
        answer: type[Schema] | None,
        body: type[Schema] | None,
        query: type[Schema] | None,
        errors: Iterable[int],
    ) -> Any:
        view = self.response(status, answer)(view)
        for error in sorted(errors):
            view = self.alt_response(error, f"Problem{error}")(view)
        if query:
            view = self.arguments(query, location="query")(view)
        if body:
            required = any(field.required for field in body().fields.values())
            view = self.arguments(body, required=required)(view)
        return view


def _confirmed(handle: View) -> View:
    """A retry may find its work done and write nothing, while no replica has the first try yet."""

    @wraps(handle)
    def handle_and_confirm(**path: str) -> Response:
        request, app = request_and_app()
        redis = app.extensions["rami"].store.redis
        try:
            answer = handle(**path)
        except Refusal:
            if request.method == "DELETE":  # A client takes a 401 or a 404 to mean "gone".
                confirm(redis)
            raise
        confirm(redis)
        return answer

    return handle_and_confirm


def _common_errors(auth: Auth, rule: str, body: Schema | None, query: Schema | None) -> set[int]:
    errors = set() if auth == "none" else {401, 403, 429, 503}
    errors |= {404} if "<" in rule else set()
    errors |= {409} if "<id:" in rule else set()  # Its log may be unreadable, or its class full.
    errors |= {400, 413, 415, 422} if body else set()
    return errors | {422} if query else errors


def _extras(view: View, auth: Auth, idempotent: bool, doc: dict[str, Any]) -> dict[str, Any]:
    first, *rest = view.__name__.split("_")
    extras: dict[str, Any] = {"operationId": first + "".join(map(str.title, rest))}
    extras["security"] = {
        "required": [{"bearer": []}],
        "audit": [{"bearer": []}],
        "device": [{"bearer": []}],
        "optional": [{"bearer": []}, {}],
        "none": [],
    }[auth]
    extras |= doc
    extras[HEADERS] = [*(["IdempotencyKey"] if idempotent else []), *extras.pop("parameters", ())]
    return extras
