import csv
import io

import pytest

from tests.classes.school import School


def practise(pupil):
    game = pupil.create(bots=["easy"], practice="next")
    assert pupil.move(game, "draw", pile="discard").ok
    assert pupil.move(game, "resign").ok


def sheet_of(school, **headers):
    answer = school.teacher.get(f"{school.path}/progress", headers={"Accept": "text/csv"} | headers)
    assert answer.headers["Content-Type"] == "text/csv; charset=utf-8"
    assert answer.text.startswith("\ufeff")
    return answer.text[1:]


def rows_of(text, separator):
    return [*csv.reader(io.StringIO(text, newline=""), delimiter=separator)]


def test_each_row_is_that_pupils_own_progress(school):
    practise(lea := school.sign_in("Léa"))
    own = lea.get("/v1/players/me/progress").ok
    hers, his = school.teacher.get(f"{school.path}/progress").ok["items"]
    assert (hers["player_id"], hers["games"], hers["skills"]) == (lea.id, 1, own["skills"])
    assert hers["skills"][0]["chances"] == 1
    assert (his["name"], his["games"], his["skills"][0]["chances"]) == ("Tom", 0, 0)
    assert school.teacher.get(f"{school.path}/progress?level=2").ok["items"][0]["games"] == 0


@pytest.mark.parametrize(
    ("language", "separator", "games", "chances"),
    [
        ("fr-FR,fr;q=0.9,en;q=0.8", ";", "Parties", "Le nombre d’après : occasions"),  # noqa: RUF001
        ("fr-CA,en;q=0.5", ";", "Parties", "Le nombre d’après : occasions"),  # noqa: RUF001
        ("de", ";", "Parties", "Le nombre d’après : occasions"),  # noqa: RUF001
        ("en-GB,fr;q=0.5", ",", "Games", "The number after: chances"),
    ],
)
def test_the_spreadsheet_suits_its_readers_language(school, language, separator, games, chances):
    practise(school.sign_in("Léa"))
    headings, hers, his = rows_of(sheet_of(school, **{"Accept-Language": language}), separator)
    row = dict(zip(headings, hers, strict=True))
    assert (hers[0], row[games], row[chances], his[0]) == ("Léa", "1", "1", "Tom")


def test_no_name_becomes_a_formula_a_number_or_a_date_wherever_the_row_is_split(rami):
    plain = ["Jean-Éric", "N'Golo", 'Léa "Lili"; B.', "Petit, Anne-Marie"]
    risky = ["=1+1", "+A1", "-2", "@SUM(A1)", "\u200b=1", "1/2", "a;=1+1", 'a,"=1+1', "a, -1"]
    school = School.of_a_guest(rami, plain + risky)
    for language in ("fr", "en"):
        text = sheet_of(school, **{"Accept-Language": language})
        cells = [cell for mark in ";," for row in rows_of(text, mark) for cell in row]
        assert [cell for cell in cells if cell.lstrip(' "\u200b').startswith((*"=+-@", "1/"))] == []
    names = [row[0] for row in rows_of(sheet_of(school), ";")[1:]]
    assert names[:4] == plain
    assert [name.replace("'", "") for name in names[4:]] == risky
