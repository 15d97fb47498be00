import ssl
import subprocess
import threading

import pytest

from tests.portals.receiver import Receiver
from tests.processes import program
from workers.webhooks import posting


def post(url, timeout=30):
    return posting.post(url, {}, b"{}", timeout)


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


def test_silence_meets_the_timeout(receiver):
    receiver.answer = receiver.hang

    assert post(receiver.url, timeout=0.3) == "no answer within 0.3 s"


@pytest.mark.parametrize(
    ("opening", "drip"),
    [(b"HTTP/1.1 200 OK\r\nX-Slow: ", b"z"), (b"", b"HTTP/1.1 100 Continue\r\n\r\n")],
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
