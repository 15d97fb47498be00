"""The HTTP server against clients that are awkward, but ordinary."""

import json
import random
import socket
import subprocess

import pytest
from msgspec.structs import astuple

from service.http.request import RequestReader
from tests.http.servers import HastyApi, WatchedApi
from tests.http.wire import Wire, request
from tests.processes import RedisServer, program

JSON = "Content-Type: application/json"
CHUNKED = "Transfer-Encoding: chunked"
H2C = ("Connection: Upgrade, HTTP2-Settings", "Upgrade: h2c", "HTTP2-Settings: AAMAAABkAAQAAP__")
NAME = json.dumps({"name": "Léa"}, ensure_ascii=False).encode()
HEALTH = request("GET /healthz HTTP/1.1")


def new_player(*headers, body=NAME, line="POST /v1/players HTTP/1.1"):
    return request(line, f"Content-Length: {len(body)}", JSON, *headers, body=body)


def chunked(*headers, body=NAME, size=3, trailer=b""):
    parts = [body[start : start + size] for start in range(0, len(body), size)]
    framed = b"".join(b"%x\r\n%b\r\n" % (len(part), part) for part in parts)
    framed += b"0\r\n%b\r\n" % trailer
    return request("POST /v1/players HTTP/1.1", JSON, CHUNKED, *headers, body=framed)


WAYS = {
    "plain": new_player(),
    "chunked": chunked(),
    "chunked with a trailer": chunked(trailer=b"Content-Type: text/plain\r\n"),
    "offering h2c": new_player(*H2C),
    "offering h2c, chunked": chunked(*H2C),
    "absolute URL": new_player(line="POST http://rami/v1/players HTTP/1.1"),
    "after an empty line": b"\r\n" + new_player(),
    "lower case": new_player().replace(b"Content-", b"content-"),
    "big cookie": new_player(f"Cookie: a={'b' * 16_000}"),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """The servers of one store must share its signing key."""
    return tmp_path_factory.mktemp("store")


@pytest.fixture(scope="module")
def store(folder):
    with RedisServer(folder) as server:
        yield server


@pytest.fixture(scope="module")
def api(store, folder):
    with HastyApi(folder, store.url, "STALL_SECONDS") as server:
        yield server


@pytest.fixture
def wire(api):
    logged = len(api.log)
    with Wire(api.url) as connection:
        yield connection
    assert "Traceback" not in api.log[logged:]


@pytest.mark.parametrize("way", WAYS)
def test_a_request_is_understood_and_leaves_the_connection_fit_for_the_next(wire, way):
    for _ in range(2):
        assert wire.send(WAYS[way]).answer().ok["name"] == "Léa"


@pytest.mark.parametrize("way", WAYS)
def test_a_request_is_the_same_when_its_bytes_arrive_one_at_a_time(way):
    def read(parts):
        reader = RequestReader({})
        for part in parts:
            reader.feed(part)
        assert reader.error is None
        ready = map(astuple, reader.ready)
        return [(e | {"wsgi.input": e["wsgi.input"].read()}, keep) for e, keep in ready]

    sent = WAYS[way] + HEALTH
    whole = read([sent])
    assert [environ["wsgi.input"] for environ, _ in whole] == [NAME, b""]
    assert read(bytes([byte]) for byte in sent) == whole


def test_a_client_may_send_a_byte_at_a_time(wire):
    for byte in chunked():
        wire.send(bytes([byte]))
    assert wire.answer().ok["name"] == "Léa"


def test_pipelined_requests_are_answered_in_order(wire):
    wire.send(b"".join(way + HEALTH for way in WAYS.values()))
    assert [wire.answer().status for _ in range(2 * len(WAYS))] == [201, 200] * len(WAYS)


def test_requests_ahead_of_garbage_are_still_answered(wire):
    wire.send(HEALTH + b"what?\r\n\r\n")
    assert wire.answer().status == 200
    assert wire.answer().error == (400, "bad_request")
    assert wire.rest() == b""


@pytest.mark.parametrize(
    "sent",
    [
        new_player("Connection: close"),
        new_player("Connection: Upgrade, close", "Upgrade: h2c"),
        new_player(line="POST /v1/players HTTP/1.0"),
        new_player("Expect: 100-continue", line="POST /v1/players HTTP/1.0"),
    ],
)
def test_a_connection_closes_when_its_client_expects_it_to(wire, sent):
    answer = wire.send(sent).answer()
    assert (answer.status, answer.headers["Connection"]) == (201, "close")
    assert wire.rest() == b""


def test_a_client_that_has_finished_sending_still_gets_its_answer(wire):
    wire.send(new_player()).socket.shutdown(socket.SHUT_WR)
    assert wire.answer().status == 201


@pytest.mark.parametrize("others", [(), H2C])
def test_a_client_that_expects_continue_is_asked_for_its_body(wire, others):
    head = new_player("Expect: 100-continue", *others).removesuffix(NAME)
    assert wire.send(head).head().status == 100
    assert wire.send(NAME).answer().status == 201


def test_curl_offering_http_2_is_answered_in_http_1(api):
    command = [program("curl"), "-sS", "--noproxy", "*", "--http2", "-H", JSON, "-d", NAME]
    done = subprocess.run([*command, f"{api.url}/v1/players"], capture_output=True, timeout=30)
    assert json.loads(done.stdout)["name"] == "Léa"


def test_head_gets_the_length_and_no_body(wire):
    wire.send(request("HEAD /v1/levels HTTP/1.1") + request("GET /v1/levels HTTP/1.1"))
    promised = wire.head().headers["Content-Length"]
    assert len(wire.answer().text) == int(promised)


@pytest.mark.parametrize("path", ["/healthz", "/docs/swagger-ui-bundle.js"])
def test_an_answer_has_one_date(wire, path):
    assert len(wire.send(request(f"GET {path} HTTP/1.1")).answer().headers.get_all("Date")) == 1


@pytest.mark.parametrize("size", [70_000, 200_000, 3_000_000])
@pytest.mark.parametrize("framing", [new_player, lambda body: chunked(body=body, size=5000)])
def test_an_oversized_body_gets_its_413_though_the_client_sends_it_all(wire, framing, size):
    assert wire.send(framing(body=b" " * size)).answer().error == (413, "body_too_large")


def test_an_oversized_body_is_refused_without_asking_for_it(wire):
    head = request("POST /v1/players HTTP/1.1", "Content-Length: 9000000", "Expect: 100-continue")
    assert wire.send(head).answer().error == (413, "body_too_large")


def test_an_oversized_length_is_not_acted_on_before_the_head_is_whole():
    reader = RequestReader({})
    reader.feed(b"POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 9000000\r\nAccept: */*\r\n")
    assert not reader.ready
    reader.feed(b"\r\n")
    assert reader.ready[0].environ["CONTENT_LENGTH"] == "9000000"


@pytest.mark.parametrize(
    "sent",
    [
        request(f"GET /?{'a' * 50_000} HTTP/1.1"),
        request("GET / HTTP/1.1", f"Cookie: {'a' * 50_000}"),
        request("GET / HTTP/1.1", *(f"Header-{n}: a" for n in range(5000))),
    ],
    ids=["address", "one header", "many headers"],
)
def test_an_oversized_head_is_told_the_limit(wire, sent):
    answer = wire.send(sent).answer()
    assert answer.error == (400, "bad_request")
    assert "32 KiB" in answer.json["detail"]


@pytest.mark.parametrize(
    "sent",
    [
        b"\x16\x03\x01\x02\x00\x01\x00\x01\xfc\x03\x03",
        b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n",
        request("GET /a b HTTP/1.1"),
        request("GET http:// HTTP/1.1"),
        request("CONNECT rami:443 HTTP/1.1"),
        request("GET / HTTP/1.1", "No colon"),
        request("GET / HTTP/1.1", "Note: a\0b"),
        request("POST / HTTP/1.1", "Content-Length: -1"),
        request("POST / HTTP/1.1", f"Content-Length: {'0' * 5000}1"),
        request("POST / HTTP/1.1", "Content-Length: 1", "Content-Length: 2"),
        request("POST / HTTP/1.1", "Content-Length: 1", CHUNKED),
        request("POST / HTTP/1.1", CHUNKED, body=b"zz\r\n"),
        request("POST / HTTP/1.1", CHUNKED, *H2C, body=b"zz\r\n"),
    ],
    ids=lambda sent: repr(sent[:70]),
)
def test_what_is_not_http_gets_a_400_and_the_connection_closes(wire, sent):
    assert wire.send(sent).answer().error == (400, "bad_request")
    assert wire.rest() == b""


@pytest.mark.parametrize(
    "hosts", [[], ["a", "b"], ["a b"], ["a/b"], ["user@a"], ["a:port"], ["[::1"], ["é"]], ids=str
)
def test_a_host_that_is_missing_doubled_or_malformed_is_refused(wire, hosts):
    lines = ["GET /healthz HTTP/1.1", *(f"Host: {host}" for host in hosts), "", ""]
    answer = wire.send("\r\n".join(lines).encode()).answer()
    assert answer.error == (400, "bad_request")
    assert "Host" in answer.json["detail"]


@pytest.mark.parametrize("host", ["", "rami_api:8000", "[::1]:80", "10.0.0.1", "Games.Example."])
def test_any_well_formed_host_is_served(wire, host):
    assert wire.send(HEALTH.replace(b"rami", host.encode())).answer().status == 200


def test_http_1_0_needs_no_host(wire):
    assert wire.send(b"GET /healthz HTTP/1.0\r\n\r\n").answer().status == 200


@pytest.mark.parametrize(
    "sent",
    [
        chunked().replace(b"chunked", b"gzip, chunked"),
        chunked().replace(b"chunked", b"identity"),
        chunked(*H2C).replace(b"chunked", b"gzip"),
        chunked().replace(b"HTTP/1.1", b"HTTP/1.0"),
    ],
    ids=["gzip, chunked", "identity", "gzip, offering h2c", "HTTP/1.0"],
)
def test_an_unknown_transfer_coding_is_refused(wire, sent):
    assert wire.send(sent).answer().error == (400, "bad_request")
    assert wire.rest() == b""


@pytest.mark.parametrize("target", ["*", "//v1//", "/%ff%00", "/web/%00", "/docs/%2e%2e", "/v1/é"])
def test_an_odd_address_is_a_problem_for_the_client(wire, target):
    assert wire.send(request(f"GET {target} HTTP/1.1")).answer().error[0] in (400, 404)


def test_damaged_requests_cause_no_500_and_no_hang(api, wire):
    chance, ways = random.Random(1), [way for way in WAYS.values() if len(way) < 1000]
    for _ in range(300):
        sent = bytearray(chance.choice(ways))
        at = chance.randrange(len(sent))
        sent[at : at + chance.randrange(3)] = chance.randbytes(chance.randrange(3))
        with Wire(api.url) as once:
            once.send(sent).socket.shutdown(socket.SHUT_WR)
            assert b"HTTP/1.1 5" not in once.rest(), sent
    assert wire.send(HEALTH).answer().status == 200


def test_a_header_with_underscores_cannot_pass_for_one_with_dashes(wire):
    for name, is_taken in [("X-Request-Id", True), ("X_Request_Id", False)]:
        answer = wire.send(request("GET /healthz HTTP/1.1", f"{name}: mine")).answer()
        assert (answer.headers["X-Request-Id"] == "mine") == is_taken


@pytest.mark.parametrize("line_break", ["%0d%0a", "%0a", "%0d"])
def test_a_line_break_in_a_response_header_is_never_sent(api, line_break):
    with Wire(api.url) as wire:
        assert wire.send(request("GET /careless?a HTTP/1.1")).answer().headers["Note"] == "a"
        wire.send(request(f"GET /careless?a{line_break}Set-Cookie:b HTTP/1.1"))
        assert wire.rest() == b""
    assert api.client.get("/healthz").status == 200


def test_idle_connections_time_out_but_a_long_poll_or_a_begun_request_does_not(store, folder):
    with (
        WatchedApi(folder, store.url, RAMI_KEEP_ALIVE_SECONDS=1) as api,
        Wire(api.url) as begun,
        Wire(api.url) as silent,
        Wire(api.url) as finished,
    ):
        begun.send(new_player()[:10])
        assert finished.send(HEALTH).answer().status == 200
        player, _, game = api.duel()
        assert player.events(game, f"?after={game['version']}&wait=2") == []
        assert silent.rest() == finished.rest() == b""
        assert begun.send(new_player()[10:]).answer().status == 201


def test_an_unfinished_request_times_out_however_long_the_keep_alive(store, folder):
    with (
        HastyApi(folder, store.url, "REQUEST_SECONDS", RAMI_KEEP_ALIVE_SECONDS=650) as api,
        Wire(api.url) as idle,
        Wire(api.url) as unfinished,
    ):
        assert unfinished.send(new_player()[:-1]).rest() == b""
        assert idle.send(HEALTH).answer().status == 200


def test_a_request_that_has_begun_may_finish_in_a_drain(store, folder):
    with WatchedApi(folder, store.url) as api, Wire(api.url) as wire:
        player, _, game = api.duel()
        head = new_player("Expect: 100-continue").removesuffix(NAME)
        assert wire.send(head).head().status == 100
        with player.stream(game) as stream:
            api.process.terminate()
            assert list(stream)  # Its end shows that the drain has begun.
        with pytest.raises(subprocess.TimeoutExpired):
            api.process.wait(0.5)
        answer = wire.send(NAME).answer()
        assert (answer.status, answer.headers["Connection"]) == (201, "close")
