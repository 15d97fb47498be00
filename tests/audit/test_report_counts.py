"""The report of a whole `rami audit`: its headline, answers and tables agree with each other."""

import json
from functools import cache

import pytest

from service import game as g
from tests.audit.bundles import Books, as_text
from tests.audit.exports import export_of
from tests.audit.test_bot_replay import honest, peeking, play_out, table_with
from tests.audit.test_report import Page
from tests.cli.auditor import Auditor
from tests.game.tables import Table


@cache
def month():
    """A bot peeks in 4 of these 10 games."""
    tables = (table_with("normal", level=2, seed=seed) for seed in range(10))
    return [
        export_of(play_out(each, peeking if n < 4 else honest)) for n, each in enumerate(tables)
    ]


@pytest.fixture
def report(tmp_path):
    audit, file = Auditor(tmp_path), tmp_path / "report.html"

    def page(*contents, options=()):
        said = audit(*contents, options=["--report", file, *options])
        page = Page(file.read_text())
        page.said = said.text
        return page

    return page


def test_a_cheating_bot_that_was_not_replayed_is_not_cleared(report):
    page = report(Books(month()).bundle(), options=["--no-bots"])
    assert page.headlines == [
        "The bots were not checked in 10 of 10 games",
        "Les robots n\u2019ont pas été vérifiés dans 10 parties sur 10",
    ]


def test_the_games_in_which_a_bot_was_caught_are_in_every_figure_once(report):
    page = report(*month()[:2], Books(month()).bundle())
    caught = page.said.count("NOT SOUND") - report(*month()[:2]).said.count("NOT SOUND")
    assert 0 < caught <= 4
    assert page.headlines[0] == f"Something is wrong in {caught} of 10 games"
    assert f"In {caught} of 10 games with bots" in page.text["en"]
    assert page.figure("Failed the audit") == page.figure("A different move") == caught
    assert page.figure("Passed the audit") == 10 - caught
    assert page.text["fr"].count("À la manche 1, un robot a ") == caught
    winners = [export["events"][-1]["data"]["winner"] for export in month()]
    assert [page.figure("A person"), page.figure("A bot")] == [winners.count(0), winners.count(1)]


@pytest.mark.parametrize("in_a_bundle", [False, True])
def test_exports_that_are_cut_short_are_in_the_headline_and_leave_no_tick(report, in_a_bundle):
    if in_a_bundle:
        lines = as_text(Books(month()).bundle()).splitlines()
        given = ["\n".join([lines[0], *(line[:900] for line in lines[1:8]), *lines[8:]])]
    else:
        given = [*(json.dumps(export)[:900] for export in month()[:7]), *month()[7:]]
    page = report(*given)
    assert page.headlines[0] == "Only 3 of 10 games could be checked"
    assert (page.figure("Passed the audit"), page.figure("Could not be read")) == (3, 7)
    assert set(page.marks) == {"open"}


def test_a_deleted_game_counts_once_and_as_checked_if_a_copy_was_kept(report):
    books = Books(month()[4:])
    books.delete(1)
    books.delete(2)
    assert report(books.bundle(), books.bundle()).headlines[0].startswith("Only 4 of 6 games")
    assert report(books.bundle(), month()[4]).headlines[0].startswith("Only 5 of 6 games")
    assert report(month()[4], books.bundle()).headlines[0].startswith("Only 5 of 6 games")


def test_an_altered_game_counts_once_however_often_it_is_given(report):
    altered = month()[4] | {"events": month()[4]["events"][:-1]}
    page = report(altered, altered, month()[5])
    assert page.headlines[0] == "Something is wrong in 1 of 2 games"


def test_tables_that_were_never_dealt_are_not_said_to_have_been_played_again(report):
    tables = [Table.waiting(seed=seed) for seed in range(100, 103)]
    for table in tables:
        table.do(g.Cancel())
    undealt = [export_of(table) for table in tables]
    alone, beside = report(*undealt), report(*undealt, *month()[8:])
    assert (alone.verdict, "card by card" in alone.text["en"]) == ("nothing", False)
    assert "The audit played 2 games again, card by card." in beside.text["en"]
    assert "count nowhere on this page: 3." in beside.text["en"]


def test_the_games_are_dated_and_listed(report):
    page = report(*month()[8:])
    assert "ended on 15 January 2027" in page.text["en"]
    assert page.text["fr"].count("15 janvier 2027, 08:") == 2
    assert all(export["game_id"] in page.text["fr"] for export in month()[8:])


def test_practice_deals_are_called_that(report):
    table = Table(seed=0)
    for command in (g.Create("game", 1, practice="between"), g.Join("child"), g.Start("normal")):
        table.do(command)
    page = report(export_of(play_out(table, honest)))
    assert "Its deals were made to practise `between`" in page.said
    assert "the luck in 1 game (practice deals, made to teach a skill)" in page.text["en"]
    assert (page.figure("Practice deals"), page.figure("Deals openly set")) == (1, 0)
    assert "scripted" not in page.text["en"] + page.said
