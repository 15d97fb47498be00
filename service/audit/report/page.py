"""The page: one file with no script and nothing to fetch, which holds both languages."""

import tomllib
from collections import Counter
from importlib.resources import files
from typing import Any, Literal, get_args

import jinja2

from service.audit.quoting import printable
from service.audit.report import conclusions
from service.audit.report.answers import answers, unchecked, verdict
from service.audit.report.binomial import Share
from service.audit.report.tally import Tally

Language = Literal["en", "fr"]

_LONGEST_QUOTE = 400


def render_report(tally: Tally, language: Language = "en") -> str:
    """`language` is the one that the page opens in. Write the result as UTF-8."""
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(from_a_file=_from_a_file, top_of_scale=_top_of_scale)
    found = conclusions.conclude(tally)
    return templates.get_template("page.html").render(
        opens_in=language,
        languages={each: Words(each) for each in get_args(Language)},
        tally=tally,
        found=found,
        verdict=verdict(tally, found),
        unchecked=unchecked(tally, found),
        answers=answers(tally, found),
        false_alarms_one_in=round(1 / conclusions.FALSE_ALARMS),
    )


class Words:
    """One language's sentences, and its way of writing numbers."""

    def __init__(self, language: Language) -> None:
        source = files(__package__) / "words" / f"{language}.toml"
        self.sentences: dict[str, Any] = tomllib.loads(source.read_text(encoding="utf-8"))

    def __call__(self, *path: object, **values: object) -> str:
        sentence: Any = self.sentences
        for key in path:
            sentence = sentence[str(key)]
        return str(sentence.format(**values))

    def number(self, number: int) -> str:
        return f"{number:,}".replace(",", self("numbers", "thousands"))

    def games(self, count: int) -> str:
        return self("numbers", "game" if count == 1 else "games", count=self.number(count))

    def not_checked(self, counts: Counter[str]) -> str:
        gaps = (
            self("unchecked", name, games=self.games(count), count=self.number(count))
            for name in self.sentences["unchecked"]
            if (count := counts[name])
        )
        return self("not_checked", gaps=self("semicolon").join(gaps)) if counts else ""

    def percent(self, share: float) -> str:
        digits = f"{100 * share:.1f}".removesuffix(".0").replace(".", self("numbers", "point"))
        return self("numbers", "percent", digits=digits)


def _from_a_file(text: str) -> str:
    """The template escapes markup. This spells out what could reorder or hide the text around."""
    return printable(text[:_LONGEST_QUOTE]) + ("…" if len(text) > _LONGEST_QUOTE else "")


def _top_of_scale(shares: list[Share]) -> float:
    highest = max(max(share.interval[1], share.chance) for share in shares)
    return next(top for top in (0.2, 0.3, 0.4, 0.6, 0.8, 1.0) if highest <= top)
