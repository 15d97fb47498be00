"""A class's progress as CSV, which a spreadsheet opens with a double click.

Every figure is a whole number: `3/5` would become a date, and decimal marks differ by country.
"""
# ruff: noqa: RUF001 (French apostrophes, and the wide signs that also start a formula)

import csv
import io
from collections.abc import Iterable, Mapping
from typing import Any

import regex

from service.game import SKILLS

#: A French spreadsheet keeps the comma for decimals, and splits a row at semicolons.
_SEPARATORS = {"fr": ";", "en": ","}
_WORDS = {
    "fr": {
        "name": "Élève",
        "picture": "Image",
        "games": "Parties",
        "weak_skills": "À travailler",
        "taken": "{} : réussites",
        "chances": "{} : occasions",
        "trend": "{} : tendance",
        "up": "en hausse",
        "down": "en baisse",
        "next": "Le nombre d’après",
        "previous": "Le nombre d’avant",
        "between": "Le nombre du milieu",
        "across_ten": "Passer la dizaine",
        "chameleon": "Le Caméléon",
    },
    "en": {
        "name": "Pupil",
        "picture": "Picture",
        "games": "Games",
        "weak_skills": "To work on",
        "taken": "{}: taken",
        "chances": "{}: chances",
        "trend": "{}: trend",
        "up": "up",
        "down": "down",
        "next": "The number after",
        "previous": "The number before",
        "between": "The number between",
        "across_ten": "Crossing a ten",
        "chameleon": "The Chameleon",
    },
}
#: Where a spreadsheet could start a formula, a number or a date: at the start of a name, and after
#: either separator, since one that is set for another country splits the row there.
_WHERE_TEXT_MUST_BE_MARKED = regex.compile(r"^(?=\P{L})|(?<=[,;])(?=[^\p{L}\d,;]*[-+=@＝＋－＠])")


def spreadsheet_of(rows: Iterable[Mapping[str, Any]], languages: Iterable[str]) -> bytes:
    """In the first of these languages, such as `en-GB`, that it knows, or else in French."""
    wanted = (tag.partition("-")[0].lower() for tag in languages)
    language = next((tag for tag in wanted if tag in _WORDS), "fr")
    words, text = _WORDS[language], io.StringIO()
    sheet = csv.writer(text, delimiter=_SEPARATORS[language])
    headings = [words[column] for column in ("name", "picture", "games", "weak_skills")]
    for skill in SKILLS:
        headings += [words[each].format(words[skill]) for each in ("taken", "chances", "trend")]
    sheet.writerow(headings)
    for row in rows:
        cells = [_WHERE_TEXT_MUST_BE_MARKED.sub("'", row["name"]), row["picture"], row["games"]]
        cells.append(" / ".join(words[skill] for skill in row["weak_skills"]))
        for skill in row["skills"]:
            cells += [skill["taken"], skill["chances"], skill["trend"] and words[skill["trend"]]]
        sheet.writerow(cells)
    return text.getvalue().encode("utf-8-sig")  # Without its mark, Excel garbles every accent.
