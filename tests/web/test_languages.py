import pytest
from playwright.sync_api import expect

SHAPE_OF_A_TEXT = """async (language) => {
    const shape = (value) => typeof value === "object"
        ? Object.fromEntries(Object.entries(value).map(([key, part]) => [key, shape(part)]))
        : typeof value;
    const { adjectives, animals, ...text } = (await import(`./web/text/${language}.js`)).default;
    return shape(text);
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


def test_french_has_every_phrase_that_english_has(visitor):
    page = visitor().open().page
    assert page.evaluate(SHAPE_OF_A_TEXT, "fr") == page.evaluate(SHAPE_OF_A_TEXT, "en")
