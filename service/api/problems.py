"""Errors as problem documents (RFC 9457)."""

from http import HTTPStatus
from typing import Any

import msgspec
from flask import Response, request
from marshmallow import ValidationError, fields
from werkzeug.exceptions import HTTPException, MethodNotAllowed
from werkzeug.exceptions import NotFound as NoRoute

from service.api.envelope import ids_of
from service.api.responses import no_content
from service.api.schemas.answers import Answer, boolean, cards, integer, string, word
from service.application.errors import CodeOfATournament, Unauthenticated
from service.audit.keyring import KeyFileError
from service.eventsourcing.errors import TryLater
from service.game import InvalidSetup, NotRami, Refusal
from service.runtime.process_log import fields as log_fields
from service.runtime.process_log import log
from service.store import STORE_ERRORS, describe

MEDIA_TYPE = "application/problem+json"

CODES = {
    400: ("malformed_json", "bad_request"),
    401: ("unauthenticated",),
    403: ("forbidden", "not_seated"),
    404: ("not_found",),
    405: ("method_not_allowed",),
    409: (
        *("not_your_turn", "wrong_phase", "card_not_in_hand", "not_rami", "version_conflict"),
        *("table_full", "not_started", "already_started", "game_over", "game_not_over"),
        *("table_not_full", "log_unreadable", "game_not_settled", "coach_off"),
        *("class_full", "tournament_full", "too_few_players", "tournament_over"),
    ),
    413: ("body_too_large",),
    415: ("unsupported_media_type",),
    422: ("invalid_request", "idempotency_key_reused"),
    429: ("rate_limited",),
    500: ("internal_error",),
    503: ("unavailable",),
}
STATUS_OF = {code: status for status, codes in CODES.items() for code in codes}

_MAX_FIELDS_REPORTED = 20


class Problem(Answer):
    type = string("Always `about:blank`: use `code`.")
    title = string("The status's name.")
    status = integer("The HTTP status.")
    code = word("Stable, for programs.", *STATUS_OF)
    detail = string("What went wrong and what to do, in English.")
    errors = fields.Dict(
        fields.String(),
        fields.List(fields.String()),
        metadata={
            "description": "With `invalid_request`: messages by field, as `options.declare`."
        },
    )
    cards = cards("With `not_rami`: the cards that do not follow.", required=False)
    tournament = boolean("With `not_found`: the invite code is a tournament's.", required=False)


def document(code: str, detail: str, **extras: Any) -> dict[str, Any]:
    status = HTTPStatus(STATUS_OF[code])
    return {
        "type": "about:blank",
        "title": _TITLES.get(status, status.phrase),
        "status": status.value,
        "code": code,
        "detail": detail,
        **extras,
    }


#: Python 3.13 changed the names of these statuses. Answers must not depend on its version.
_TITLES = {413: "Content Too Large", 422: "Unprocessable Content"}


def problem(
    code: str, detail: str, headers: dict[str, str] | None = None, **extras: Any
) -> Response:
    body = msgspec.json.encode(document(code, detail, **extras))
    return Response(body, STATUS_OF[code], headers, content_type=MEDIA_TYPE)


def answer_error(error: Exception) -> Response:
    match error:
        case InvalidSetup():
            return _invalid({error.field: [str(error)]})
        case ValidationError():
            return _invalid(_by_field(error.normalized_messages()))  # type: ignore[no-untyped-call]
        case NotRami():
            return problem(error.code, str(error), cards=error.strays)
        case CodeOfATournament():
            return problem(error.code, str(error), tournament=True)
        case TryLater():
            return problem(error.code, str(error), {"Retry-After": str(error.retry_after)})
        case Unauthenticated():
            return problem(error.code, str(error), {"WWW-Authenticate": "Bearer"})
        case Refusal():
            return problem(error.code, str(error))
        case NoRoute() if request.method == "OPTIONS":
            # A browser whose preflight fails never sends the request, and so never sees its 404.
            return no_content()
        case NoRoute():
            return problem("not_found", "There is nothing at this address. See /docs.")
        case MethodNotAllowed():
            allowed = ", ".join(sorted(error.valid_methods or ()))
            return problem("method_not_allowed", f"Use one of: {allowed}.", {"Allow": allowed})
        case HTTPException():
            return problem("bad_request", error.description or "The request is not valid HTTP.")
        case KeyFileError():
            log.error(str(error), extra=_ids())
            return _unavailable("The signing key cannot be read. Tell the operator.")
        case _ if isinstance(error, STORE_ERRORS):
            log.warning("The store is unavailable: %s", describe(error), extra=_ids())
            return _unavailable(
                "The store is unavailable. Try again shortly, with the same Idempotency-Key."
            )
    log.error("A request failed", exc_info=error, extra=_ids())
    return problem("internal_error", "This is a bug. Report it, with the X-Request-Id.")


def _ids() -> dict[str, Any]:
    return log_fields(**ids_of(request.environ))


def _unavailable(detail: str) -> Response:
    return problem("unavailable", detail, {"Retry-After": "1"})


def _invalid(errors: dict[str, list[str]]) -> Response:
    errors = dict(list(errors.items())[:_MAX_FIELDS_REPORTED])
    field, messages = next(iter(errors.items()))
    return problem("invalid_request", f"{field}: {messages[0]}", errors=errors)


def _by_field(messages: Any, path: tuple[str, ...] = ()) -> dict[str, list[str]]:
    if not isinstance(messages, dict):
        return {".".join(path) or "body": messages}
    errors: dict[str, list[str]] = {}
    for name, inner in messages.items():
        errors |= _by_field(inner, path if name == "_schema" else (*path, str(name)[:60]))
    return errors
