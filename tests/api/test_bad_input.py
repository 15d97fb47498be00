import codecs

import pytest

from tests.deals import QUICK_WIN


@pytest.fixture
def refused(rami):
    """Posts as a seated guest, and checks that nothing changed."""
    guest = rami.guest()
    game = guest.create(bots=["easy"])

    def post(path, body, **options):
        before = rami.snapshot()
        client = rami.client if path == "/v1/players" else guest
        answer = client.post(path.format(game=f"/v1/games/{game['id']}"), body, **options)
        assert rami.snapshot() == before
        return answer

    return post


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b'{"level": ', "not valid JSON"),
        (b"level=1", "not valid JSON"),
        (b'{"level": NaN}', "not valid JSON"),
        (b'{"level": 1e999}', "not valid JSON"),
        (b'{"level": ' + b"9" * 5000 + b"}", "not valid JSON"),
        (b'{"reference": "\\ud800"}', "not valid JSON"),
        ('{"reference": "é"}'.encode("latin-1"), "UTF-8"),
        ('{"level": 1}'.encode("utf-16"), "not valid JSON"),
        (b"[" * 30_000 + b"]" * 30_000, "nested"),
        (b'{"level":' * 20 + b"1" + b"}" * 20, "nested"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_malformed_json_is_named(refused, body, cause):
    answer = refused("/v1/games", body)

    assert answer.error == (400, "malformed_json")
    assert cause in answer.json["detail"]


def test_a_body_may_have_64_kib_and_no_more(rami, refused):
    largest = b'{"level": 1}'.ljust(64 * 1024)

    assert refused("/v1/games", largest + b" ").error == (413, "body_too_large")
    assert refused("/v1/games", largest * 20).error == (413, "body_too_large")
    assert rami.guest().post("/v1/games", largest).ok


@pytest.mark.parametrize("media_type", ["text/plain", "application/x-www-form-urlencoded", ""])
def test_a_body_must_say_that_it_is_json(refused, media_type):
    answer = refused("/v1/games", {"level": 1}, headers={"Content-Type": media_type})

    assert answer.error == (415, "unsupported_media_type")


def test_a_charset_and_a_byte_order_mark_do_no_harm(rami):
    headers = {"Content-Type": "Application/JSON; charset=UTF-8"}

    assert rami.guest().post("/v1/games", codecs.BOM_UTF8 + b'{"level": 1}', headers=headers).ok


def game(**fields):
    return "/v1/games", {"level": 1, **fields}


def player(name, **fields):
    return "/v1/players", {"name": name, **fields}


@pytest.mark.parametrize(
    ("request_", "field", "message"),
    [
        (("{game}/discard", {"card": 7}), "card", 'send "7"'),
        (("{game}/discard", {"card": 12}), "card", 'send "12"'),
        (("{game}/discard", {"card": "32"}), "card", '"0" to "31"'),
        (("{game}/discard", {"card": ["7"]}), "card", "is a string"),
        (("{game}/discard", None), "card", "Missing"),
        (("{game}/draw", {"pile": "deck"}), "pile", "stock, discard"),
        (("{game}/draw", {"pile": "stock", "expected_version": "4"}), "expected_version", "quotes"),
        (("{game}/resign", {"really": True}), "really", "Unknown field"),
        (("/v1/games", [1]), "body", "JSON object"),
        (("/v1/quick-play", {"level": 3, "players": 4}), "players", "2 to 3 players"),
        (game(level="1"), "level", "whole number"),
        (game(level=1.5), "level", "whole number"),
        (game(level=True), "level", "whole number"),
        (game(level=4), "level", "1 to 3"),
        (game(levle=1), "levle", "Unknown field"),
        (game(players=4), "players", "Level 1 is for 2 to 3 players"),
        (game(bots=["easy"] * 3), "players", "Level 1 is for 2 to 3 players"),
        (game(players=2, bots=["easy"] * 2), "players", "do not fit"),
        (game(bots=["genius"]), "bots.0", "easy, normal, hard"),
        (game(bots="easy"), "bots", "list"),
        (game(options=[]), "options", "JSON object"),
        (game(options={"jokers": 2}), "options.jokers", "Unknown field"),
        (game(options={"points_to_win": 21}), "options.points_to_win", "1 to 20"),
        (game(options={"visibility": "public", "turn_seconds": 0}), "options.turn_seconds", "15"),
        (game(options={"visibility": "public"}, deals=[QUICK_WIN]), "deals", "cannot be public"),
        (game(deals=[QUICK_WIN | {"face_up": "4"}]), "deals", "more than once: 4"),
        (game(deals=[QUICK_WIN | {"face_up": "31"}]), "deals", "does not have: 31"),
        (
            game(deals=[QUICK_WIN | {"stock": QUICK_WIN["stock"][1:]}]),
            "deals",
            "lacks these cards: 5",
        ),
        (game(deals=[QUICK_WIN | {"face_up": 15}]), "deals.0.face_up", 'send "15"'),
        (game(deals=[QUICK_WIN], players=3), "deals", "3 hands of 3"),
        (player(""), "name", "empty"),
        (player(" \u200b\u3164"), "name", "empty"),
        (player("x" * 41), "name", "1 to 40"),
        (player("Léa\r\nSet-Cookie: x"), "name", "U+000D"),
        (player("a\x00"), "name", "U+0000"),
        (player("\u202eaéL"), "name", "U+202E"),
        (player(7), "name", "string"),
        (player("Léa", recovery_secret="short"), "recovery_secret", "32 to 200"),
    ],
)
def test_an_invalid_request_names_its_field_and_the_cause(refused, request_, field, message):
    answer = refused(*request_)

    assert answer.error == (422, "invalid_request")
    assert message in answer.json["errors"][field][0]
    assert answer.json["detail"].startswith(field)


@pytest.mark.parametrize("key", ["k" * 256, "clé"])
def test_an_idempotency_key_is_short_ascii(refused, key):
    assert "Idempotency-Key" in refused("/v1/games", {"level": 1}, key=key).json["errors"]


@pytest.mark.parametrize("query", ["limit=0", "limit=x", "status=over", "cursor=1", "staus=ended"])
def test_a_bad_query_names_its_parameter(rami, query):
    answer = rami.guest().get(f"/v1/games?{query}")

    assert answer.error == (422, "invalid_request")
    assert list(answer.json["errors"]) == [query.partition("=")[0]]


@pytest.mark.parametrize(
    "path",
    [
        "/nowhere",
        "/v1/games/{x}",
        "/v1/games/" + "0" * 20,
        "/v1/players/%00",
        "/web/../settings.py",
    ],
)
def test_an_unknown_address_is_a_problem_with_the_usual_headers(rami, path):
    answer = rami.guest().get(path)

    assert answer.error == (404, "not_found")
    assert answer.headers["Server-Time"] == "2027-01-15T08:00:00.000Z"
    assert answer.headers["X-Request-Id"]


def test_a_wrong_method_is_told_the_right_ones(rami):
    answer = rami.client.request("PUT", "/v1/games")

    assert answer.error == (405, "method_not_allowed")
    assert "POST" in answer.headers["Allow"]
