"""From the bytes of a request to validated values."""

import codecs
import hashlib
import re
from functools import lru_cache
from typing import Any

import msgspec
from flask import Request
from marshmallow import Schema, ValidationError

from service.api.schemas.requests import Change
from service.eventsourcing.errors import Refusal
from service.eventsourcing.event_store import IdempotencyKey

MAX_BODY_BYTES = 64 * 1024
MAX_DEPTH = 16
IDEMPOTENCY_KEY_PATTERN = "[ -~]{1,255}"

_IDEMPOTENCY_KEY = re.compile(IDEMPOTENCY_KEY_PATTERN)
_TOO_DEEP = f"The body is nested more than {MAX_DEPTH} deep. No request needs that."


class MalformedJson(Refusal):
    code = "malformed_json"


class BodyTooLarge(Refusal):
    code = "body_too_large"


class UnsupportedMediaType(Refusal):
    code = "unsupported_media_type"


def body(request: Request, schema: Schema) -> dict[str, Any]:
    """No body at all counts as `{}`, and a `null` field as omitted."""
    raw = _read(request)
    media_type = request.environ.get("CONTENT_TYPE", "").partition(";")[0]
    if raw and media_type.strip().lower() != "application/json":
        raise UnsupportedMediaType("Send the header `Content-Type: application/json`.")
    # Moves are the same few short bodies over and over, and validating is pure.
    is_move = isinstance(schema, Change) and len(raw) < 64
    return dict(_load_again(schema, raw)) if is_move else _load(schema, raw)


def query(request: Request, schema: Schema) -> dict[str, Any]:
    for name, values in request.args.lists():
        if len(set(values)) > 1:
            raise ValidationError("Send it once: only one value can be used.", name)
    loaded: dict[str, Any] = schema.load(request.args.to_dict())
    return loaded


def idempotency_key(
    request: Request, caller_id: str, loaded_body: dict[str, Any]
) -> IdempotencyKey | None:
    if (key := request.environ.get("HTTP_IDEMPOTENCY_KEY")) is None:
        return None
    if not _IDEMPOTENCY_KEY.fullmatch(key):
        raise ValidationError("Send 1 to 255 printable ASCII characters.", "Idempotency-Key")
    asked = msgspec.json.encode([request.endpoint, loaded_body], order="sorted")
    return IdempotencyKey(f"{caller_id} {key}", hashlib.sha256(asked).hexdigest()[:16])


def _load(schema: Schema, raw: bytes) -> dict[str, Any]:
    decoded = _decode(raw) if raw else None
    return _without_nulls(schema.load({} if decoded is None else decoded))


_load_again = lru_cache(maxsize=4096)(_load)


def _read(request: Request) -> bytes:
    environ, length = request.environ, request.environ.get("CONTENT_LENGTH", "")
    if length.isdecimal():
        size = int(length)
    else:  # A chunked body, if the server can say where it ends.
        size = MAX_BODY_BYTES + 1 if "wsgi.input_terminated" in environ else 0
    raw: bytes = environ["wsgi.input"].read(min(size, MAX_BODY_BYTES + 1))
    if len(raw) > MAX_BODY_BYTES or (length and size > MAX_BODY_BYTES):
        raise BodyTooLarge(f"Send at most {MAX_BODY_BYTES // 1024} KiB.")
    return raw


def _decode(raw: bytes) -> Any:
    try:
        decoded = msgspec.json.decode(raw.removeprefix(codecs.BOM_UTF8))
    except RecursionError:
        raise MalformedJson(_TOO_DEEP) from None
    except ValueError as error:
        raise MalformedJson(f"The body is not valid JSON ({error}).") from None
    if raw.count(b"[") + raw.count(b"{") > MAX_DEPTH and _nests_past(decoded, MAX_DEPTH):
        raise MalformedJson(_TOO_DEEP)
    return decoded


def _nests_past(value: Any, depth: int) -> bool:
    level = [value]
    for _ in range(depth):
        containers = [item for item in level if item and type(item) in (dict, list)]
        level = [i for item in containers for i in (item.values() if type(item) is dict else item)]
    return any(type(item) in (dict, list) for item in level)


def _without_nulls(loaded: dict[str, Any]) -> dict[str, Any]:
    return {
        name: _without_nulls(value) if isinstance(value, dict) else value
        for name, value in loaded.items()
        if value is not None
    }
