import json

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize("address", ["docs/", "docs/index.html"])
def test_the_api_docs_open_at_each_address_and_prefill_no_version(visitor, live, address):
    page = visitor(viewport={"width": 1000, "height": 800}).page
    page.goto(f"{live.url}/{address}")
    draw = page.locator(".opblock").filter(has=page.locator('[data-path$="/draw"]'))
    draw.locator(".opblock-summary-control").click()
    draw.get_by_role("button", name="Try it out").click()

    expect(draw.locator("textarea")).not_to_be_empty()
    assert json.loads(draw.locator("textarea").input_value()) == {"pile": "stock"}
