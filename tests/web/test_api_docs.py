import json

import pytest
from playwright.sync_api import expect

from tests.processes import Rami


@pytest.mark.parametrize("address", ["docs/", "docs/index.html"])
def test_the_api_docs_open_at_each_address_and_prefill_no_version(visitor, live, address):
    page = visitor(viewport={"width": 1000, "height": 800}).page
    page.goto(f"{live.url}/{address}")
    draw = page.locator(".opblock").filter(has=page.locator('[data-path$="/draw"]'))
    draw.locator(".opblock-summary-control").click()
    draw.get_by_role("button", name="Try it out").click()

    expect(draw.locator("textarea")).not_to_be_empty()
    assert json.loads(draw.locator("textarea").input_value()) == {"pile": "stock"}


def test_try_it_out_goes_to_the_service_that_served_the_page(visitor, tmp_path):
    with Rami(tmp_path, RAMI_PATH_PREFIX="/games/rami") as rami:
        base = "/".join([*rami.url.split("/")[:3], "games/rami"])
        page = visitor(viewport={"width": 1000, "height": 800}).page
        page.goto(f"{base}/docs/")
        expect(page.locator(".servers option")).to_have_text([base])
        operation = page.locator("#operations-players-createPlayer")
        operation.locator(".opblock-summary-control").click()
        operation.get_by_role("button", name="Try it out").click()
        with page.expect_response(f"{base}/v1/players") as tried:
            operation.get_by_role("button", name="Execute").click()
        assert tried.value.status == 201
