"""The examples of docs/clients.md, as they are written there."""

import re
import shutil
import subprocess

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.processes import Rami, environment, program, wait_for
from tests.spec.bad_network import BadNetwork
from tests.spec.document import OPERATIONS, ROOT, SPEC

GUIDE = (ROOT / "docs/clients.md").read_text(encoding="utf-8")
BUILDING, *SHELL = re.findall(r"```sh\n(.*?)```", GUIDE, re.DOTALL)
BROWSER = re.findall(r"```js\n(.*?)```", GUIDE, re.DOTALL)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Rami(tmp_path_factory.mktemp("guide"), RAMI_CORS_ORIGINS="*") as rami:
        yield rami


@pytest.fixture
def page():
    quiet = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
    chromium = program("chromium", "chromium-browser")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=quiet).new_page()


def run(script, folder, url):
    env = environment(RAMI=url, npm_config_audit="false", npm_config_update_notifier="false")
    command = ["bash", "-e", "-o", "pipefail", "-c", script]
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def assert_is_a_whole_game(output):
    events = re.findall(r"^(\d+) (\w+) (.*)", output, re.MULTILINE)
    assert [int(version) for version, _, _ in events] == list(range(1, len(events) + 1))
    assert events[-1][1] == "ended"
    assert any(kind == "discarded" and data.startswith('{"seat":0') for _, kind, data in events)
    assert "timed_out" not in output


def test_the_generated_client_type_checks_and_plays_even_on_a_bad_network(server, tmp_path):
    program("npm"), program("curl")
    shutil.copytree(ROOT / "docs/client", tmp_path / "docs/client")
    assert_is_a_whole_game(run(BUILDING, tmp_path, server.url))
    with BadNetwork(server.url) as network:
        output = run("npm run play -- $RAMI", tmp_path / "my-client", network.url)
    assert_is_a_whole_game(output)
    assert network.lost


def test_the_shell_examples_print_what_the_guide_says(server, tmp_path):
    program("jq"), program("curl")
    script = "".join(SHELL)
    assert run(script, tmp_path, server.url).splitlines() == re.findall(r"(?m)^# (.*)", script)


def test_a_page_on_another_origin_follows_a_game_counts_down_and_stops_at_the_end(server, page):
    lea = server.client.player()
    game = lea.create(bots=["easy"], options={"turn_seconds": 1000})
    page.clock.set_fixed_time("2001-01-01")
    page.goto(server.url.replace("127.0.0.1", "localhost") + "/healthz")
    page.add_script_tag(content="".join(BROWSER))
    page.evaluate(
        """async ([rami, token, id]) => {
            window.now = serverClock(await fetch(`${rami}/v1/levels`));
            window.source = await watch(rami, token, id, (game) => (window.game = game));
        }""",
        [server.url, lea.token, game["id"]],
    )
    wait_for(lambda: page.evaluate("window.game") == game)
    assert 900 < page.evaluate("secondsLeft(game, now)") < 1060
    ended = lea.move(game, "resign").ok
    wait_for(lambda: page.evaluate("source.readyState === EventSource.CLOSED"))
    assert page.evaluate("[game, secondsLeft(game, now)]") == [ended, None]


def test_the_docs_page_shows_and_tries_operations_with_nothing_from_elsewhere(server, page):
    asked, errors = [], []
    page.on("request", lambda request: asked.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    page.goto(f"{server.url}/docs")
    count = len(OPERATIONS) + len(SPEC["webhooks"])
    expect(page.locator(".opblock")).to_have_count(count, timeout=30_000)
    operation = page.locator("#operations-players-createPlayer")
    operation.locator(".opblock-summary-control").click()
    operation.get_by_role("button", name="Try it out").click()
    with page.expect_response(f"{server.url}/v1/players") as tried:
        operation.get_by_role("button", name="Execute").click()
    assert (tried.value.status, tried.value.json()["name"]) == (201, "Léa")
    assert [url for url in asked if not url.startswith((server.url, "data:"))] == []
    assert errors == []
