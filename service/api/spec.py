"""`openapi.yaml`, made from the routes and schemas. `python -m service.api.spec` prints it."""

import json
import sys
from functools import cache
from typing import Any

import yaml
from flask_smorest import Api

from service import ids
from service.api import blueprint, envelope, parsing, problems
from service.api.examples import examples
from service.api.routing import BLUEPRINTS, IdConverter, bare_app
from service.api.schemas.answers import MinimalGame, Webhook
from service.api.schemas.event_types import add_event_types
from service.api.schemas.tournaments import TournamentWebhook

_DESCRIPTION = """\
Rami is a French children's card game about consecutive numbers.

Get a token from `POST /v1/players`, make a table with `POST /v1/games`, then `draw` and `discard`
on your turns. A Game's `you` lists your legal moves, and its `stream` tells you when it changes.

- A card is always a string: "0" to "31", or "C" for the Chameleon. Seats count from 0.
- In a request, `null` means omitted, and an unknown field is an error.
- In answers, new fields, event types and values may appear. Ignore those that you do not know.
- An error is a problem document (RFC 9457) with a stable `code`. A refused request changes nothing.
- What belongs to another portal, or is private to others, answers 404.
- After a lost answer, a 429 or a 503, send the request again with the same `Idempotency-Key`.
- A countdown is a `deadline` less the answer's `Server-Time`. Never trust the device's clock.
"""

#: Generators copy it into clients as their default. `/docs` uses the address that it is served at.
_SERVER = {"url": "http://127.0.0.1:8000", "description": "`rami serve` on this machine"}

_SECURITY = {
    "bearer": {
        "type": "http",
        "scheme": "bearer",
        "description": "A player token, a portal key, or the token of a class's device.",
    },
    "ticket": {"type": "apiKey", "in": "query", "name": "ticket", "description": "For a stream."},
    "metrics": {"type": "http", "scheme": "bearer", "description": "RAMI_METRICS_TOKEN."},
}

_REQUEST_HEADERS = {
    "IdempotencyKey": (
        "Idempotency-Key",
        "New random text. For a day, a retry with it gets the first answer and changes nothing.",
        {"pattern": f"^{parsing.IDEMPOTENCY_KEY_PATTERN}$"},
    ),
    "Prefer": (
        "Prefer",
        "With `return=minimal` (RFC 7240), the answer is a MinimalGame."
        " Leave it out in a generated client, which expects a Game.",
        {},
    ),
    "IfNoneMatch": ("If-None-Match", "An `ETag`: answer 304 if it still holds.", {}),
    "LastEventId": ("Last-Event-ID", "Resume after this version.", {"pattern": "^[0-9]{1,10}$"}),
}

_PATH_PARAMETERS = {
    "game_id": "The game's id.",
    "class_id": "The class's id.",
    "tournament_id": "The tournament's id.",
    "player_id": "The player's id, or `me`.",
    "code": "The table's `invite_code`. Case, spaces and punctuation do not matter.",
}

_RESPONSE_HEADERS = {
    "Server-Time": "The server's clock, in RFC 3339, for countdowns.",
    "X-Request-Id": f"Names the request in the log: yours, if `{envelope.REQUEST_ID_PATTERN}`.",
    "Retry-After": "Seconds to wait before trying again.",
    "WWW-Authenticate": "Always `Bearer`.",
}
_PROBLEM_HEADERS = {401: ["WWW-Authenticate"], 429: ["Retry-After"], 503: ["Retry-After"]}

_WEBHOOK_HEADERS = {
    "webhook-id": "The same on every retry: use it to drop repeats.",
    "webhook-timestamp": "When this try was sent, in seconds since 1970.",
    "webhook-signature": "Check it with a Standard Webhooks library and your `webhook_secret`.",
}
_REQUIRED_TEXT = {"required": True, "schema": {"type": "string"}}

_PROBLEM_EXAMPLES = {
    400: "The body is not valid JSON (Input data was truncated).",
    401: "Send `Authorization: Bearer` with a valid token or key.",
    403: "Only a portal can do this. Send the portal's key.",
    404: "There is no such game, or it is not yours to see.",
    409: "It is seat 1's turn. Wait for yours.",
    413: "Send at most 64 KiB.",
    415: "Send the header `Content-Type: application/json`.",
    422: 'card: A card is a string: send "7".',
    429: "Too many requests. Try again in 12 s.",
    503: "The store is unavailable. Try again shortly, with the same Idempotency-Key.",
}


class _Api(Api):  # type: ignore[misc]
    DEFAULT_ERROR_RESPONSE_NAME = None


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_str(self, data: str) -> yaml.ScalarNode:
        return self.represent_scalar("tag:yaml.org,2002:str", data, "|" if "\n" in data else None)


_Dumper.add_representer(str, _Dumper.represent_str)


@cache
def spec_text() -> str:
    return yaml.dump(_spec(), Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=100)


def _spec() -> dict[str, Any]:
    about = {"info": {"description": _DESCRIPTION}, "servers": [_SERVER]}
    api = _Api(
        bare_app(),
        spec_kwargs={"title": "Rami", "version": "1", "openapi_version": "3.1.0", **about},
    )
    api.register_converter(
        IdConverter, lambda _: {"type": "string", "pattern": f"^{ids.ID_PATTERN}$"}
    )
    _add_components(api.spec.components)
    for routes in BLUEPRINTS:
        api.register_blueprint(routes)
    spec: dict[str, Any] = json.loads(json.dumps(api.spec.to_dict()))
    for path in spec["paths"].values():
        in_path = [
            p | {"description": _PATH_PARAMETERS[p["name"]]} for p in path.pop("parameters", ())
        ]
        path.update({method: _finished(operation, in_path) for method, operation in path.items()})
    for smorests_own in ("Error", "PaginationMetadata"):
        del spec["components"]["schemas"][smorests_own]
    for name, example in examples().items():
        spec["components"]["schemas"][name]["examples"] = [example]
    for schema in spec["components"]["schemas"].values():
        # Extra fields are allowed anyway. Saying so makes some generators use a map for a class.
        if schema.get("additionalProperties") is True:
            del schema["additionalProperties"]
        for field in schema["properties"].values():
            _keep_null_apart(field)
    add_event_types(spec["components"]["schemas"])
    spec["components"]["parameters"]["Prefer"]["x-answer"] = {
        "$ref": "#/components/schemas/MinimalGame"
    }
    spec["webhooks"] = {"game": {"post": _webhook()}, "tournament": {"post": _tournament_webhook()}}
    order = ("openapi", "info", "servers", "tags", "paths", "webhooks", "components")
    return {section: spec[section] for section in order}


def _keep_null_apart(field: dict[str, Any]) -> None:
    """From an enum with `null` among its values, openapi-python-client makes three classes."""
    if None in field.get("enum", ()):
        values = [value for value in field.pop("enum") if value is not None]
        field["anyOf"] = [{"type": "null"}, {"type": field.pop("type")[0], "enum": values}]


def _finished(operation: dict[str, Any], path_parameters: list[Any]) -> dict[str, Any]:
    headers = [{"$ref": f"#/components/parameters/{n}"} for n in operation[blueprint.HEADERS]]
    operation["parameters"] = [*path_parameters, *operation.get("parameters", ()), *headers]
    operation["responses"] = dict(sorted(operation["responses"].items()))
    for response in operation["responses"].values():
        if "$ref" not in response:
            response["headers"] = _headers() | response.get("headers", {})
    order = ("operationId", "summary", "description", "tags", "security", "parameters")
    return {
        part: operation[part]
        for part in (*order, "requestBody", "responses")
        if operation.get(part) or part == "security"
    }


def _add_components(components: Any) -> None:
    components.schema("Webhook", schema=Webhook)
    components.schema("TournamentWebhook", schema=TournamentWebhook)
    components.schema("MinimalGame", schema=MinimalGame)
    for name, scheme in _SECURITY.items():
        components.security_scheme(name, scheme)
    for component, (name, description, schema) in _REQUEST_HEADERS.items():
        parameter = {
            "name": name,
            "description": description,
            "schema": {"type": "string", **schema},
        }
        components.parameter(component, "header", parameter)
    for name, description in _RESPONSE_HEADERS.items():
        components.header(name, {"description": description, **_REQUIRED_TEXT})
    for status, detail in _PROBLEM_EXAMPLES.items():
        codes = problems.CODES[status]
        content = {"schema": problems.Problem, "example": problems.document(codes[0], detail)}
        response = {
            "description": ", ".join(f"`{code}`" for code in codes),
            "headers": _headers(*_PROBLEM_HEADERS.get(status, ())),
            "content": {problems.MEDIA_TYPE: content},
        }
        components.response(f"Problem{status}", response)


def _headers(*others: str) -> dict[str, Any]:
    names = ("Server-Time", "X-Request-Id", *others)
    return {name: {"$ref": f"#/components/headers/{name}"} for name in names}


def _webhook() -> dict[str, Any]:
    content = {"schema": {"$ref": "#/components/schemas/Webhook"}}
    return {
        "operationId": "receiveWebhook",
        "security": [],
        "summary": "A portal's game started, finished a round, ended, or waits for a player",
        "description": "Signed by Standard Webhooks. At least once, and in order within a game.",
        "parameters": [
            {"in": "header", "name": name, "description": text, **_REQUIRED_TEXT}
            for name, text in _WEBHOOK_HEADERS.items()
        ],
        "requestBody": {"required": True, "content": {"application/json": content}},
        "responses": {"2XX": {"description": "Received. Any other answer is tried again."}},
    }


def _tournament_webhook() -> dict[str, Any]:
    content = {"schema": {"$ref": "#/components/schemas/TournamentWebhook"}}
    return _webhook() | {
        "operationId": "receiveTournamentWebhook",
        "summary": "A tournament that the portal itself made has ended",
        "description": "Signed by Standard Webhooks, and sent at least once.",
        "requestBody": {"required": True, "content": {"application/json": content}},
    }


if __name__ == "__main__":
    sys.stdout.buffer.write(spec_text().encode())
