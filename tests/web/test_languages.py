import pytest
from playwright.sync_api import expect

from service.store.people.aliases import _ALIASES

SHAPE_OF_A_TEXT = """async (language) => {
    const shape = (value) => typeof value === "object"
        ? Object.fromEntries(Object.entries(value).map(([key, part]) => [key, shape(part)]))
        : typeof value;
    return shape((await import(`./web/text/${language}/index.js`)).default);
}"""


@pytest.mark.parametrize(
    ("locale", "language", "rules", "chameleon"),
    [
        ("fr-CA", "fr", "Comment jouer", "Il remplace un 1 ou un 2"),
        ("en-US", "en", "How to play", "It stands for a 1 or a 2"),
        ("de-DE", "en", "How to play", "It stands for a 1 or a 2"),
    ],
)
def test_the_rules_are_in_the_browsers_language(visitor, locale, language, rules, chameleon):
    reader = visitor(locale=locale).open()
    reader.tap(rules)

    expect(reader.page.get_by_role("dialog")).to_contain_text(chameleon)
    expect(reader.page.locator("html")).to_have_attribute("lang", language)


def test_a_new_guest_is_called_by_the_servers_alias_in_the_browsers_language(visitor):
    child = visitor(locale="fr-CA").open("#/me")
    expect(child.page.get_by_label("Ton nom")).not_to_be_empty()

    me = child.api("GET", "players/me")

    assert me["name"] == me["alias"] in _ALIASES["fr"]


def test_french_has_every_phrase_that_english_has(visitor):
    page = visitor().open().page
    assert page.evaluate(SHAPE_OF_A_TEXT, "fr") == page.evaluate(SHAPE_OF_A_TEXT, "en")
