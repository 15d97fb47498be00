"""The shell example of docs/clients.md, as it is written there, and the reference at /docs."""

import re
import subprocess

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.processes import environment, program
from tests.spec.document import OPERATIONS, ROOT, SPEC

GUIDE = (ROOT / "docs/clients.md").read_text(encoding="utf-8")


@pytest.fixture
def page():
    quiet = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
    chromium = program("chromium-headless-shell", "chromium", "chromium-browser")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=quiet).new_page()


def test_the_shell_example_prints_what_the_guide_says(live):
    program("jq"), program("curl")
    [script] = re.findall(r"```sh\n(.*?)```", GUIDE, re.DOTALL)
    command, env = ["bash", "-e", "-o", "pipefail", "-c", script], environment(RAMI=live.url)
    done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=60)

    assert done.stdout.splitlines() == re.findall(r"(?m)^# (.*)", script), done.stderr


def test_the_docs_page_shows_and_tries_operations_with_nothing_from_elsewhere(live, page):
    asked, errors = [], []
    page.on("request", lambda request: asked.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    page.goto(f"{live.url}/docs")
    count = len(OPERATIONS) + len(SPEC["webhooks"])
    expect(page.locator(".opblock")).to_have_count(count, timeout=30_000)
    operation = page.locator("#operations-players-createPlayer")
    operation.locator(".opblock-summary-control").click()
    operation.get_by_role("button", name="Try it out").click()
    with page.expect_response(f"{live.url}/v1/players") as tried:
        operation.get_by_role("button", name="Execute").click()
    assert (tried.value.status, tried.value.json()["name"]) == (201, "Léa")
    assert [url for url in asked if not url.startswith((live.url, "data:"))] == []
    assert errors == []
