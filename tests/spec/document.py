"""The committed openapi.yaml, and checks against it."""

from pathlib import Path

import jsonschema_rs
import yaml

ROOT = Path(__file__).parents[2]
TEXT = (ROOT / "openapi.yaml").read_text(encoding="utf-8")
SPEC = yaml.load(TEXT, yaml.CSafeLoader)
SCHEMAS = SPEC["components"]["schemas"]
OPERATIONS = {
    operation["operationId"]: operation | {"method": method.upper(), "path": path}
    for path, methods in SPEC["paths"].items()
    for method, operation in methods.items()
}

#: The spec's examples are legal moves here: draw at version 4, then win by discarding the 7.
DEAL = {
    "hands": [["4", "5", "7"], ["1", "9", "12"]],
    "face_up": "15",
    "stock": ["6", "2", "3", "C", "8", "10", "11", "13", "14"],
}


def resolve(node):
    if "$ref" not in node:
        return node
    *_, section, name = node["$ref"].split("/")
    return SPEC["components"][section][name]


def parameters(operation, place):
    found = map(resolve, operation.get("parameters", ()))
    return {parameter["name"] for parameter in found if parameter["in"] == place}


def response_headers(operation):
    return {
        name for answer in operation["responses"].values() for name in resolve(answer)["headers"]
    }


def _closed(node):
    """The spec leaves room for tomorrow's fields and values. Today's answers must need none."""
    if isinstance(node, list):
        return [_closed(item) for item in node]
    if not isinstance(node, dict):
        return node
    closed = {key: _closed(value) for key, value in node.items()}
    if "properties" in node:
        closed["additionalProperties"] = False
    if "x-extensible-enum" in node:
        closed["enum"] = [*node["x-extensible-enum"], None]
    return closed


_CLOSED = {"components": {"schemas": _closed(SCHEMAS)}}


def check(value, schema):
    """Raises unless the value has exactly the documented keys, types and values."""
    jsonschema_rs.Draft202012Validator(schema | _CLOSED, validate_formats=True).validate(value)


def named(name):
    return {"$ref": f"#/components/schemas/{name}"}
