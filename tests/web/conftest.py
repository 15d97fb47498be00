import pytest
from playwright.sync_api import expect, sync_playwright

from tests.processes import program
from tests.web.visitor import PATIENCE_MS, ApiGuest, Visitor

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
]


# Not for the whole session: Playwright keeps an event loop running in this thread while it lives.
@pytest.fixture(scope="module")
def browser():
    # The shell is the same engine, and opens a page for a quarter of the CPU.
    chromium = program("chromium-headless-shell", "chromium", "chromium-browser")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def visitor(browser, live):
    """Makes people, each with a browser of their own. None may meet a script or CSP error."""
    visitors = []

    def arrive(url=live.url, **context):
        visitors.append(Visitor(browser, url, **context))
        return visitors[-1]

    yield arrive
    for each in visitors:
        each.context.close()
    assert [fault for each in visitors for fault in each.faults] == []


@pytest.fixture
def noe(live):
    return ApiGuest(live.url, "Noé")
