"""What is counted as a chance, and how much evidence a weak skill or a trend needs."""

from random import Random

from benchmarks.coach import Child, practise
from service import game as g
from service.coach.progress import (
    Chances,
    Scorecard,
    Tally,
    chances_in,
    skill_to_practise,
    trend,
    weak_skills,
)
from service.coach.turns import turns_of
from tests.audit.exports import entries_of
from tests.coach.test_practice import practice
from tests.game.tables import Table, deal


def games(outcomes, *skills, level=1, practice=None):
    """A game for each chance: `+` if it was taken, `-` if it was missed."""
    return [
        Scorecard(0, level, practice, [Chances(skills, Tally(1, int(outcome == "+")))])
        for outcome in outcomes
    ]


def chances(table):
    return dict(chances_in(turns_of(entries_of(table), [0])).get(0, ()))


def test_a_card_taken_and_kept_is_one_chance_and_missed_if_it_is_thrown_away():
    for card, taken in [("13", 1), ("10", 0)]:
        table = Table.dealt(deal("2 9 13", "1 8 12", face_up="10"))
        table.draw("discard")
        table.discard(card)
        assert chances(table) == {("next", "across_ten"): (1, taken)}


def test_forgetting_to_call_rami_is_held_against_no_skill():
    table = Table.dealt(deal("5 6 13", "1 8 12", face_up="7"), declare="manual")
    table.draw("discard")
    table.discard("13")
    assert table.game.turn.seat == 1
    assert chances(table) == {("next",): (1, 1)}


def test_leaving_a_practice_decoy_is_a_chance_taken_unless_it_was_hinted():
    def decoy():
        tables = (practice(1, "chameleon", seed, coach=True) for seed in range(100))
        return next(
            table
            for table in tables
            if table.game.round.discard_pile == ("C",) and int(table.hand(0)[0]) > 4
        )

    left, took, hinted, absent = decoy(), decoy(), decoy(), decoy()
    left.draw("stock")
    took.draw("discard")
    hinted.do(g.AskForHint(0))
    hinted.draw("stock")
    absent.time_out()
    assert (chances(left), chances(took)) == ({("chameleon",): (1, 1)}, {("chameleon",): (1, 0)})
    assert chances(hinted) == chances(absent) == {}


def test_a_skill_is_weak_only_on_evidence():
    assert weak_skills([]) == weak_skills(games("-" * 9, "next")) == []
    assert weak_skills(games("++-" * 6, "next")) == []
    assert weak_skills(games("+-" * 6, "next")) == ["next"]


def test_a_miss_that_a_weak_skill_explains_is_not_held_against_another():
    history = games("-" * 20, "next", "across_ten") + games("+" * 12, "next")
    Random(0).shuffle(history)
    assert weak_skills(history) == ["across_ten"]


def test_a_trend_needs_more_than_chance_gives():
    by_chance = games("-" * 11 + "+" * 48, "next") + games("-" * 4 + "+" * 55, "next")
    assert trend(by_chance, "next") is trend([], "next") is None
    learned = games("+-" * 15 + "+" * 30, "next")
    assert (trend(learned, "next"), weak_skills(learned)) == ("up", [])
    assert (trend(learned[::-1], "next"), weak_skills(learned[::-1])) == ("down", ["next"])


def test_moving_up_a_level_is_no_trend():
    assert trend(games("+" * 40, "next") + games("+-" * 20, "next", level=3), "next") is None


def test_any_picks_the_least_known_then_the_weakest_and_never_one_three_times_running():
    known = [game for skill in g.SKILLS[:4] for game in games("+" * 6, skill)]
    assert skill_to_practise(known) == "chameleon"
    known += games("+" * 6, "chameleon")
    assert skill_to_practise(known + games("--", "between")) == "between"
    assert skill_to_practise(known + games("--", "between", practice="between")) != "between"


def test_a_simulated_child_is_found_out_and_then_seen_to_learn():
    child = Child(Random(0), blind_to="across_ten")
    month = practise(child, level=1)
    assert weak_skills(month) == ["across_ten"]
    assert trend(practise(child._replace(blind_to=None), 1, month), "across_ten") == "up"
