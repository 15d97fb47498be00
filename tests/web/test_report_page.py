"""The audit's report, as a parent opens it on a phone."""

import pytest

from tests.audit.bundles import Books
from tests.audit.test_report_counts import month
from tests.cli.auditor import Auditor

SPILLING = """[...document.querySelectorAll("article *")]
  .filter((each) => each.getBoundingClientRect().right > innerWidth).length"""


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    Auditor(folder)(Books(month()).bundle(), "", options=["--report", folder / "report.html"])
    return (folder / "report.html").as_uri()


def test_it_opens_in_its_readers_language_and_fits_their_phone(browser, report):
    with browser.new_context(locale="fr-CA", viewport={"width": 320, "height": 640}) as context:
        page = context.new_page()
        page.goto(report)
        shown = page.locator("body").inner_text()
        assert "Des anomalies dans" in shown
        assert "honnêtes" in page.title()
        assert not [word for word in ("seat", " the ", "Première place") if word in shown]
        assert page.locator("article[lang=fr] .cards text", has_text="31").first.is_visible()
        page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
        assert page.evaluate(SPILLING) == 0


@pytest.mark.parametrize("reader", [{"locale": "de"}, {"java_script_enabled": False}])
def test_any_other_reader_gets_english_and_can_switch(browser, report, reader):
    with browser.new_context(**reader) as context:
        page = context.new_page()
        page.goto(report)
        assert page.get_by_role("heading", level=1).inner_text().startswith("Something is wrong")
        page.get_by_label("Français").check()
        assert page.get_by_role("heading", level=1).inner_text().startswith("Des anomalies")
