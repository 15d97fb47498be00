"""Rami's short cuts through Flask give way to an application that uses what they skip."""

import flask
import pytest

from service.api.fast.app import FastFlask


@pytest.fixture
def app():
    app = FastFlask("host")
    app.add_url_rule("/<name>", "greet", lambda name: f"Hello, {name}")
    return app


@pytest.mark.parametrize(
    "hook", ["before_request", "after_request", "teardown_request", "teardown_appcontext"]
)
def test_a_hook_runs_once_for_a_request(app, hook):
    calls = []
    getattr(app, hook)(lambda *given: calls.append(hook) or (given[0] if given else None))

    assert app.test_client().get("/Léa").text == "Hello, Léa"
    assert calls == [hook]


@pytest.mark.parametrize(
    "signal",
    ["request_started", "request_finished", "request_tearing_down", "appcontext_tearing_down"],
)
def test_a_signal_is_sent_once_for_a_request(app, signal):
    senders = []

    with getattr(flask, signal).connected_to(lambda sender, **_: senders.append(sender), app):
        app.test_client().get("/Léa")

    assert senders == [app]


def test_a_session_is_kept_once_there_is_a_secret_key(app):
    def count():
        flask.session["visits"] = flask.session.get("visits", 0) + 1
        return str(flask.session["visits"])

    app.secret_key = "secret"
    app.add_url_rule("/count", view_func=count)
    client = app.test_client()

    assert [client.get("/count").text for _ in range(2)] == ["1", "2"]


def test_an_untrusted_host_is_refused(app):
    app.config["TRUSTED_HOSTS"] = ["portal.example"]

    assert app.test_client().get("/Léa", base_url="http://other.example").status_code == 400
