"""An alert on a series that does not exist would never fire, and nothing would say so."""

import re
from pathlib import Path

import pytest
import yaml

from tests.portals.scraping import TOKEN, samples

FILE = Path(__file__).parents[2] / "docs" / "alerts.yml"
RULES = [rule for group in yaml.safe_load(FILE.read_text())["groups"] for rule in group["rules"]]
SELECTORS = sorted(
    {found for rule in RULES for found in re.findall(r"(rami_\w+)(?:{(.*?)})?", rule["expr"])}
)


def test_every_rule_but_that_on_the_scrape_itself_reads_ramis_metrics():
    assert [rule["alert"] for rule in RULES if "rami_" not in rule["expr"]] == ["RamiDown"]


@pytest.mark.parametrize(("name", "matchers"), SELECTORS)
def test_a_server_with_no_trouble_shows_every_series_that_a_rule_names(rami, name, matchers):
    scraper = rami.another(RAMI_METRICS_TOKEN=TOKEN).client
    rami.portal()
    scraper.player()

    served = [sample.labels for sample in samples(scraper) if sample.name == name]

    assert served
    for label, values in re.findall(r'(\w+)[=!~]+"(.*?)"', matchers):
        assert set(values.split("|")) <= {labels[label] for labels in served}
