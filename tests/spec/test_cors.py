"""Whatever the spec documents, a page on an allowed origin can send and read."""

import re

import pytest

from tests.spec.document import OPERATIONS, SPEC, parameters, response_headers

ORIGIN = "https://games.example"
FROM_THERE = {"Origin": ORIGIN}
DOCUMENTED = {name.lower() for each in OPERATIONS.values() for name in response_headers(each)}


@pytest.fixture
def rami(rami):
    return rami.another(RAMI_CORS_ORIGINS=f"https://other.example, {ORIGIN}")


def listed(answer, header):
    return {item.strip().lower() for item in ",".join(answer.headers.getlist(header)).split(",")}


def request_headers(operation):
    headers = parameters(operation, "header") | {"X-Request-Id"}
    schemes = [
        SPEC["components"]["securitySchemes"][s] for way in operation["security"] for s in way
    ]
    if any(scheme["type"] == "http" for scheme in schemes):
        headers.add("Authorization")
    if "requestBody" in operation:
        headers.add("Content-Type")
    return {header.lower() for header in headers}


def preflight(client, path, method="GET", headers=("authorization",), origin=ORIGIN):
    asked = {
        "Origin": origin,
        "Access-Control-Request-Method": method,
        "Access-Control-Request-Headers": ",".join(headers),
    }
    return client.request("OPTIONS", path, headers=asked)


def test_every_operation_passes_a_preflight_with_all_of_its_headers(rami):
    asked_for = set()
    for operation in OPERATIONS.values():
        path, headers = re.sub(r"{\w+}", "0" * 20, operation["path"]), request_headers(operation)
        answer = preflight(rami.client, path, operation["method"], headers)
        assert answer.status in (200, 204)
        assert answer.headers["Access-Control-Allow-Origin"] == ORIGIN
        assert operation["method"].lower() in listed(answer, "Access-Control-Allow-Methods")
        assert headers <= listed(answer, "Access-Control-Allow-Headers")
        asked_for |= headers
    assert {"authorization", "last-event-id", "idempotency-key", "if-none-match"} <= asked_for


def test_every_documented_header_is_exposed_on_every_kind_of_answer(rami):
    lea, _, game = rami.duel()
    path, limits = f"/v1/games/{game['id']}", {"RAMI_PLAYER_REQUESTS_PER_MINUTE": "1"}
    strained = rami.another(RAMI_CORS_ORIGINS=ORIGIN, **limits)
    strained.services.close()
    hasty = strained.guest()
    requests = [
        (lea, "GET", path, None, {}),
        (lea, "HEAD", f"{path}/stream", None, {}),
        (lea, "POST", "/v1/games", {"level": 1}, {}),
        (rami.guest(), "DELETE", "/v1/players/me", None, {}),
        (lea, "GET", path, None, {"If-None-Match": "*"}),
        (lea, "POST", "/v1/games", b"{", {}),
        (rami.client, "GET", path, None, {}),
        (lea, "GET", "/v1/results", None, {}),
        (lea, "GET", "/v1/nothing", None, {}),
        (lea, "PUT", path, None, {}),
        (lea, "GET", f"{path}/export", None, {}),
        (lea, "POST", "/v1/games", b" " * 70_000, {}),
        (lea, "POST", "/v1/games", b"{}", {"Content-Type": "text/plain"}),
        (lea, "POST", "/v1/games", {}, {}),
        (hasty, "GET", f"{path}/stream", None, {}),
        (hasty, "GET", path, None, {}),
    ]
    statuses = set()
    for caller, method, address, body, headers in requests:
        answer = caller.request(method, address, body, headers=FROM_THERE | headers)
        assert answer.headers["Access-Control-Allow-Origin"] == ORIGIN
        assert listed(answer, "Access-Control-Expose-Headers") >= DOCUMENTED
        assert "origin" in listed(answer, "Vary")
        statuses.add(str(answer.status))
    assert statuses >= {status for each in OPERATIONS.values() for status in each["responses"]}


@pytest.mark.parametrize("origin", ["https://games.example.evil.example", "http://games.example"])
def test_another_origin_is_allowed_nothing(rami, origin):
    for answer in (
        preflight(rami.client, "/v1/games", origin=origin),
        rami.client.get("/v1/levels", headers={"Origin": origin}),
    ):
        assert "Access-Control" not in str(answer.headers)
        assert "origin" in listed(answer, "Vary")


@pytest.mark.parametrize(
    ("setting", "origin", "matches"),
    [
        ("https://games.example:443", "https://games.example", True),
        ("http://[::1]:80", "http://[::1]", True),
        ("https://games.example:80", "https://games.example", False),
        ("http://games.example:443", "https://games.example", False),
        ("https://games.example:443", "https://games.example:8443", False),
    ],
)
def test_an_origin_may_be_set_with_its_default_port(rami, setting, origin, matches):
    answer = preflight(rami.another(RAMI_CORS_ORIGINS=setting).client, "/v1/games", origin=origin)
    assert answer.headers.get("Access-Control-Allow-Origin") == (origin if matches else None)


def test_no_origin_is_allowed_unless_set_and_a_star_allows_all(rami):
    for setting, allowed in [("", None), ("*", "*")]:
        answer = preflight(rami.another(RAMI_CORS_ORIGINS=setting).client, "/v1/games")
        assert answer.headers.get("Access-Control-Allow-Origin") == allowed
        assert "Access-Control-Allow-Credentials" not in answer.headers


def test_a_page_can_learn_that_an_address_has_no_route(rami):
    assert preflight(rami.client, "/v1/games/undefined").status in (200, 204)
