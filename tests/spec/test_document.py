import re

import jsonschema_rs
import pytest
from schemathesis.specs.openapi.definitions import OPENAPI_31_VALIDATOR

from service.api.spec import spec_text
from service.game import ALL_CARDS
from tests.spec.document import OPERATIONS, SCHEMAS, SPEC, TEXT, check, named, parameters, resolve


def bodies(operation):
    parts = [operation.get("requestBody", {}), *map(resolve, operation["responses"].values())]
    return [item for part in parts for item in part.get("content", {}).items()]


def test_the_file_is_fresh_and_is_the_one_served(rami):
    assert spec_text() == TEXT, "Run: python -m service.api.spec > openapi.yaml"
    assert rami.client.get("/openapi.yaml").text == TEXT


def test_it_is_valid_openapi_3_1():
    assert SPEC["openapi"] == "3.1.0"
    OPENAPI_31_VALIDATOR.validate(SPEC)
    for schema in SCHEMAS.values():
        jsonschema_rs.meta.validate(schema)


def test_every_component_that_is_named_exists_and_every_other_is_left_out():
    used = set(re.findall(r"#/components/(\w+)/([\w-]+)", TEXT))
    sections = SPEC["components"].keys() - {"securitySchemes"}
    assert used == {(section, name) for section in sections for name in SPEC["components"][section]}


def test_every_route_of_the_api_is_documented(rami):
    served = {
        (method, re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", rule.rule))
        for rule in rami.app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
        if not rule.endpoint.startswith("pages.")
    }
    assert served == {(each["method"], each["path"]) for each in OPERATIONS.values()}


@pytest.mark.parametrize(
    ("name", "query", "headers"),
    [
        ("getGame", {"at", "as_seat"}, {"If-None-Match"}),
        ("streamEvents", {"after", "include", "ticket"}, {"Last-Event-ID"}),
        ("draw", set(), {"Idempotency-Key", "Prefer"}),
    ],
)
def test_an_operation_has_both_its_query_and_its_headers(name, query, headers):
    assert parameters(OPERATIONS[name], "query") == query
    assert parameters(OPERATIONS[name], "header") == headers


def test_every_operation_parameter_and_field_is_described():
    for operation in OPERATIONS.values():
        assert operation["summary"]
        assert all(resolve(each)["description"] for each in operation.get("parameters", ()))
    for schema in SCHEMAS.values():
        assert all(field["description"] for field in schema.get("properties", {}).values())


@pytest.mark.parametrize("name", OPERATIONS)
def test_every_json_body_has_an_example_that_matches_its_schema(name):
    for media_type, content in bodies(OPERATIONS[name]):
        if media_type.endswith("json"):
            schema = content["schema"]
            [example] = (
                [content["example"]] if "example" in content else resolve(schema)["examples"]
            )
            check(example, schema)


def test_the_webhooks_example_matches_its_schema():
    check(SCHEMAS["Webhook"]["examples"][0], named("Webhook"))


def test_no_answer_is_closed_to_new_fields_or_values():
    unread = [resolve(a) for each in OPERATIONS.values() for a in each["responses"].values()]
    unread, seen = [*unread, named("Webhook")], set()
    while unread:
        text = str(unread.pop())
        assert not re.search("'(enum|const|oneOf)':|'additionalProperties': False", text), text
        for name in set(re.findall(r"#/components/schemas/(\w+)", text)) - seen:
            seen.add(name)
            unread += [] if name == "KnownEvent" else [SCHEMAS[name]]  # No answer is typed so.
    assert {"Game", "Event", "Problem"} <= seen


def test_a_card_in_a_request_is_a_plain_string_whose_pattern_is_the_deck():
    card = SCHEMAS["DiscardRequest"]["properties"]["card"]
    candidates = [*map(str, range(-1, 100)), "C", "c", "07", ""]
    assert "enum" not in card
    assert {text for text in candidates if re.search(card["pattern"], text)} == set(ALL_CARDS)


def test_no_enum_has_null_among_its_values():
    fields = [field for each in SCHEMAS.values() for field in each.get("properties", {}).values()]
    assert not any(None in field.get("enum", ()) for field in fields)
