"""One language's sentences, and its way of writing numbers and dates."""

import tomllib
from collections import Counter
from datetime import UTC, datetime, timedelta
from importlib.resources import files
from typing import Any, Literal

from service.audit.report.answers import bots_not_replayed
from service.audit.report.tally import Tally
from service.times import Millis

Language = Literal["en", "fr"]


class Words:
    def __init__(self, language: Language) -> None:
        source = files(__package__) / "words" / f"{language}.toml"
        self.sentences: dict[str, Any] = tomllib.loads(source.read_text(encoding="utf-8"))

    def __call__(self, *path: object, **values: object) -> str:
        sentence: Any = self.sentences
        for key in path:
            sentence = sentence[str(key)]
        return str(sentence.format(**values))

    def figures(self, tally: Tally) -> dict[str, str]:
        """The blanks of the headline and of the answers, so that the two cannot disagree."""
        return {
            "games": self.games(tally.legal),
            "checked": self._out_of(tally.legal, tally.given),
            "faulty": self._out_of(tally.games["faulty"], tally.given),
            "bots_differ": self._out_of(tally.failed["bots"], tally.with_bots),
            "bots_unchecked": self._out_of(bots_not_replayed(tally), tally.given),
        }

    def gaps(self, counts: Counter[str]) -> list[str]:
        return [
            self("unchecked", name, games=self.games(count), count=self.number(count))
            for name in self.sentences["unchecked"]
            if (count := counts[name])
        ]

    def number(self, number: int) -> str:
        return f"{number:,}".replace(",", self("numbers", "thousands"))

    def games(self, count: int) -> str:
        return self("numbers", {0: "no_game", 1: "game"}.get(count, "games"), n=self.number(count))

    def percent(self, share: float) -> str:
        digits = f"{100 * share:.1f}".removesuffix(".0").replace(".", self("numbers", "point"))
        return self("numbers", "percent", digits=digits)

    def date(self, at: Millis, form: str = "day") -> str:
        moment = datetime.fromtimestamp(0, UTC) + timedelta(milliseconds=at)
        month = self("dates", "months").split()[moment.month - 1]
        return self("dates", form, day=moment.day, month=month, year=moment.year, time=moment)

    def _out_of(self, some: int, all: int) -> str:
        counts = {"some": self.number(some), "all": self.number(all)}
        games = {"some_games": self.games(some), "all_games": self.games(all)}
        return self("numbers", "out_of", **counts, **games)
