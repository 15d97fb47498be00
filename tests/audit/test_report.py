import re
import string
from collections import Counter
from functools import cache
from html.parser import HTMLParser
from itertools import islice
from typing import get_args

import pytest

from benchmarks.arena.operators import Portal
from service.audit.bot_replay import BotReplay, replay_bots
from service.audit.findings import Check
from service.audit.report import Fault, Tally, render_report, tally_of
from service.audit.report.wording import Words
from tests.audit.exports import entries_of
from tests.game.chance import chance_games

LEDGER = Tally(ledger_entries=200, checkpoints=1, in_a_ledger=200)
UNSIGNED = Tally(unchecked=Counter(origin=1))


class Page(HTMLParser):
    def __init__(self, tally):
        super().__init__()
        self.tags, self.text, self._language = [], {None: "", "en": "", "fr": ""}, None
        self.html = tally if isinstance(tally, str) else render_report(tally)
        self.feed(self.html.encode().decode())

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))
        if tag == "article":
            self._language = dict(attributes)["lang"]

    def handle_data(self, data):
        self.text[self._language] += data

    @property
    def headlines(self):
        return re.findall("<h1>(.*?)</h1>", self.html)

    @property
    def marks(self):
        return re.findall('<div class="(good|open|bad)">', self.html)[:5]

    def figure(self, label):
        return sum(map(int, re.findall(rf"{label}.*</th>\n.*\n<td>(\d+)</td>", self.html)))

    @property
    def verdict(self):
        return next(attributes["data-verdict"] for tag, attributes in self.tags if tag == "header")


@cache
def audited(server="honest_games", games=200, replayed=True):
    tallies = (
        tally_of(*game, origin_verified=True, bots=replay_bots(*game) if replayed else None)
        for game in islice(getattr(Portal(), server)("page"), games)
    )
    return sum(tallies, Tally())


def turns(**counts):
    return Tally(bot_turns=Counter(counts))


def fault(check="bots", text="game.json"):
    return Tally.of_fault(Fault(text, check, text, text, 12))


@pytest.mark.parametrize(
    ("tally", "verdict", "words"),
    [
        (lambda: audited() + LEDGER, "fair", "No more often than chance allows."),
        (audited, "fair_so_far", "these games came without"),
        (lambda: audited() + Tally(ledger_entries=9), "fair_so_far", "Only a checkpoint"),
        (lambda: audited() + LEDGER + Tally(cut_off=1), "cut_off", "only 200 games could"),
        (lambda: audited() + LEDGER + Tally(deleted=1), "fair_so_far", "Some games were deleted"),
        (lambda: audited() + LEDGER + Tally.of_unreadable("a"), "incomplete", "200 of 201"),
        (lambda: audited() + LEDGER + UNSIGNED, "fair_so_far", "(--keys)"),
        (lambda: audited() + LEDGER + turns(neutral=1), "fair_so_far", "When a bot fails"),
        (lambda: audited() + turns(neutral=50), "many_unconfirmed", "When a bot fails"),
        (lambda: audited(replayed=False) + LEDGER, "bots_not_replayed", "again without --no-bots"),
        (lambda: audited(games=20), "too_few", "too few shuffled deals"),
        (lambda: audited("games_tried_until_the_bot_won"), "suspicious", "The bots got the better"),
        (lambda: audited() + fault("bots"), "faults", "a bot made a move"),
        (lambda: audited() + fault("ledger"), "faults", "may have been removed"),
        (lambda: fault("chain"), "faults", "have been altered"),
        (lambda: fault("signature"), "faults", "do not bear"),
        (lambda: audited() + Tally.of_fault(Fault("a", "ledger", "b")), "faulty_ledger", "list"),
        (Tally, "nothing", "No game could be checked"),
    ],
)
def test_the_verdict_claims_no_more_than_was_checked(tally, verdict, words):
    page = Page(tally())
    assert page.verdict == verdict
    assert words in page.text["en"]


def test_the_headline_says_what_was_not_checked_and_in_how_many_games():
    page = Page(audited(replayed=False) + LEDGER + UNSIGNED)
    english, french = re.findall("<header.*?</header>", page.html, re.S)
    assert "<li>the bots in 200 games (--no-bots)</li>\n<li>blind dealing in 200 games" in english
    assert "the origin of 1 game (no --keys)" in english
    assert "les robots dans 200 parties (--no-bots)" in french
    assert "origine de 1 partie (sans --keys)" in french


def test_games_of_every_kind_make_a_page_alone_and_together():
    tallies = [tally_of(table.game.seed, entries_of(table)) for table in chance_games()]
    assert {Page(tally).verdict for tally in tallies[:14]} <= {"too_few", "bots_not_replayed"}
    assert "Player 4" in Page(sum(tallies, Tally())).text["en"]


def test_neutral_and_unjudged_turns_are_shown():
    game = next(Portal().honest_games("page"))
    text = Page(tally_of(*game, bots=BotReplay(1234, [5, 9], [13]))).text
    assert re.search(
        r"same move\s+1,234\s+A neutral move in its place\s+2\s+Could not be judged\s+1",
        text["en"],
    )
    assert re.search(r"Le même coup\s+1\u202f234", text["fr"])


def test_the_page_fetches_nothing():
    page = Page(audited() + fault())
    assert not {tag for tag, _ in page.tags} & {"link", "img", "iframe", "a"}
    assert not re.search(r"url\(|@import|https?:|src=|href=", page.html)


def test_text_from_a_file_stays_text():
    markup = '</code><script>alert(1)</script><img src=x onerror="{{ 7*7 }}{one_in}">'
    page, plain = Page(fault(markup, markup)), Page(fault())
    assert [tag for tag, _ in page.tags] == [tag for tag, _ in plain.tags]
    assert page.text["en"].count(markup) == page.text["fr"].count(markup) == 3


def test_text_from_a_file_can_neither_reorder_the_page_nor_flood_it():
    page = Page(fault(text="a\u202eb\udcff" + "x" * 100_000))
    assert r"a\u202eb\udcff" in page.text["en"]
    assert len(page.html) < 30_000


def test_faults_past_the_first_few_are_counted():
    assert "own output: 30." in Page(sum([fault()] * 50, Tally())).text["en"]


def test_both_languages_have_the_same_sentences_with_the_same_blanks():
    def blanks(words):
        if isinstance(words, dict):
            return {key: blanks(each) for key, each in words.items()}
        return {name for _, name, _, _ in string.Formatter().parse(words) if name}

    french, english = (blanks(Words(language).sentences) for language in ("fr", "en"))
    del french["numbers"]["out_of"], english["numbers"]["out_of"]  # The noun changes places.
    assert french == english
    assert set(get_args(Check)) <= Words("en").sentences["checks"].keys()
