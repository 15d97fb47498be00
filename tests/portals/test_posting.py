import socket
import ssl
import subprocess
import threading
import time
from contextlib import ExitStack
from email.utils import formatdate

import pytest

from tests.portals.games import won_game
from tests.portals.receiver import Receiver
from tests.processes import program
from workers.webhooks import posting
from workers.webhooks.courier import pause_after


def post(url, timeout=30):
    return posting.post(url, {}, b"{}", timeout).error


@pytest.mark.parametrize("status", [200, 202, 204])
def test_any_success_counts_as_delivered(receiver, status):
    receiver.answer = status

    assert post(receiver.url) is None


@pytest.mark.parametrize("status", [301, 302, 303, 307, 308, 400, 410, 500])
def test_anything_else_is_a_failure_and_no_redirect_is_followed(receiver, status):
    receiver.answer = status

    assert post(receiver.url) == f"status {status}"
    assert [sent.path for sent in receiver.posts] == ["/hook"]


def test_a_closed_port_is_a_failure():
    with Receiver() as down:
        assert post(down.url) == "Connection refused"


@pytest.fixture
def silent_port():
    """A listener whose backlog is full, so that the kernel ignores any further connection."""
    with ExitStack() as stack:
        listener = stack.enter_context(socket.create_server(("127.0.0.1", 0), backlog=0))
        for _ in range(3):
            filler = stack.enter_context(socket.socket())
            filler.setblocking(False)
            filler.connect_ex(listener.getsockname())
        yield listener.getsockname()[1]


def resolve_to(monkeypatch, *ports):
    found = [(socket.AF_INET, socket.SOCK_STREAM, 0, "", ("127.0.0.1", port)) for port in ports]
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: found)


def test_a_hosts_next_address_is_tried_when_one_is_silent_or_closed(
    receiver, silent_port, monkeypatch
):
    with Receiver() as down:
        resolve_to(monkeypatch, silent_port, down.server_port, receiver.server_port)

        assert post("http://portal.test/hook") is None
    assert [sent.headers["Host"] for sent in receiver.posts] == ["portal.test"]


def test_silent_addresses_share_one_timeout(silent_port, monkeypatch):
    resolve_to(monkeypatch, *[silent_port] * 1000)

    assert post("http://portal.test/hook", timeout=0.3) == "no answer within 0.3 s"


@pytest.mark.parametrize(("final", "error"), [(b"204", None), (b"500", "status 500")])
def test_interim_answers_are_skipped(receiver, final, error):
    interim = b"HTTP/1.1 102 Processing\r\n\r\nHTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\n"
    receiver.answer = lambda out: out.write(interim + b"HTTP/1.1 %b X\r\n\r\n" % final)

    assert post(receiver.url) == error


def retry_after(receiver, header):
    answer = f"HTTP/1.1 429 Slow down\r\nRetry-After: {header}\r\n\r\n".encode("latin-1")
    receiver.answer = lambda out: out.write(answer)
    outcome = posting.post(receiver.url, {}, b"{}", 30)
    assert outcome.error == "status 429"
    return outcome.retry_after


def test_retry_after_is_read_as_seconds_or_as_a_date(receiver):
    assert retry_after(receiver, "120") == 120
    assert retry_after(receiver, "9" * 5000) > 10**9
    assert 500 < retry_after(receiver, formatdate(time.time() + 600, usegmt=True)) <= 600


@pytest.mark.parametrize("header", ["", "-5", "nan", "²", "soon", "Sun, 06 Nov 1994 08:49:37 GMT"])
def test_a_retry_after_that_is_past_or_makes_no_sense_asks_for_nothing(receiver, header):
    assert retry_after(receiver, header) == 0


def test_silence_meets_the_timeout(receiver):
    receiver.answer = receiver.hang

    assert post(receiver.url, timeout=0.3) == "no answer within 0.3 s"


@pytest.mark.parametrize(
    ("opening", "drip"),
    [
        (b"HTTP/1.1 200 OK\r\nX-Slow: ", b"z"),
        (b"", b"HTTP/1.1 100 Continue\r\n\r\n"),
        (b"", b"HTTP/1.1 102 Processing\r\n\r\n"),
    ],
)
def test_an_answer_that_trickles_in_is_cut_off_at_the_timeout(receiver, opening, drip):
    finished = threading.Event()

    def trickle(out):
        out.write(opening)
        for _ in range(1000):
            out.write(drip)
            receiver.closing.wait(0.02)
        finished.set()

    receiver.answer = trickle

    assert post(receiver.url, timeout=0.3) == "no answer within 0.3 s"
    assert not finished.is_set()


@pytest.mark.parametrize(
    ("opening", "outcome"),
    [
        (b"HTTP/1.1 200 OK\r\n\r\n", None),
        (b"HTTP/1.1 200 OK\r\nX-Long: ", "the answer was not HTTP"),
        (b"", "the answer was not HTTP"),
    ],
)
def test_a_huge_answer_is_not_read(receiver, opening, outcome):
    finished = threading.Event()

    def flood(out):
        out.write(opening)
        for _ in range(64):
            out.write(b"z" * 2**20)
        finished.set()

    receiver.answer = flood

    assert post(receiver.url) == outcome
    assert not finished.is_set()


def test_the_receivers_own_words_are_never_repeated(receiver):
    receiver.answer = lambda out: out.write(b"HTTP/1.1 500 \x1b[2J no user Quillon\r\n\r\nQuillon")

    assert post(receiver.url) == "status 500"


def test_https_needs_a_certificate_that_the_system_trusts(tmp_path, monkeypatch, request):
    certificate, key = tmp_path / "certificate.pem", tmp_path / "key.pem"
    options = "req -x509 -newkey ed25519 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    openssl = [program("openssl"), *options.split(), "-out", certificate, "-keyout", key]
    subprocess.run(openssl, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    request.addfinalizer(posting._tls.cache_clear)
    with Receiver() as receiver:
        receiver.socket = context.wrap_socket(receiver.socket, server_side=True)
        url = receiver.start().url.replace("http", "https")

        assert "certificate verify failed" in post(url)
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        posting._tls.cache_clear()
        assert post(url) is None
        assert len(receiver.posts) == 1


def test_retry_after_lengthens_the_next_pause_but_not_past_an_hour(rami, receiver, portal, deliver):
    receiver.answer = lambda out: out.write(b"HTTP/1.1 503 Busy\r\nRetry-After: 600\r\n\r\n")
    won_game(portal)

    deliver()

    (failure,) = rami.store.deliveries.failures(portal.id)
    assert 600_000 <= failure.retry_at - failure.at <= 900_000
    assert pause_after(1, asked=float("inf")) <= 5_400_000
    assert pause_after(12, asked=1) >= 2_048_000
