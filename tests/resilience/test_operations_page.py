"""The operations page is true: its names are the real ones."""

import json
import re
from pathlib import Path

from service.application.operations.readiness import CAUSES

PAGE = Path(__file__).parents[2] / "docs" / "operations.md"


def test_the_page_names_every_metric_and_no_other(rami):
    scraper = rami.another(RAMI_METRICS_TOKEN="secret").client.with_token("secret")
    served = re.findall(r"^# TYPE (\w+)", scraper.get("/metrics").text, re.M)
    assert set(re.findall(r"`(rami_\w+)`", PAGE.read_text())) == set(served)


def test_the_page_names_every_cause_of_trouble():
    assert [cause for cause in CAUSES if f"`{cause}`" not in PAGE.read_text()] == []


def test_the_page_shows_the_fields_of_readiness(rami):
    shown = json.loads(re.search(r'^\{"status".*', PAGE.read_text(), re.M)[0])
    served = rami.client.get("/readyz").ok
    assert (shown.keys(), shown["store"].keys()) == (served.keys(), served["store"].keys())
