"""The judge, by example and against a brute force that shares no reasoning with it."""

from functools import cache
from itertools import combinations
from random import Random

import pytest

from benchmarks.arena.baseline import Baseline
from service import game as g
from service.bots import BOTS, Sight
from service.coach.judge import Hint, hint_for_discard, hint_for_draw, judge_discard, judge_draw
from tests.game.tables import cards


def told(lesson):
    return lesson and (
        lesson.verdict,
        " ".join(lesson.skills),
        " ".join(lesson.cards),
        lesson.better,
    )


@pytest.mark.parametrize(
    ("level", "hand", "face_up", "pile", "lesson"),
    [
        (1, "2 6 13", "7", "discard", ("good", "next", "6 7", None)),
        (1, "2 6 13", "7", "stock", ("missed_card", "next", "6 7", "discard")),
        (1, "1 6 13", "5", "stock", ("missed_card", "previous", "5 6", "discard")),
        (1, "6 8 13", "7", "stock", ("missed_win", "between", "6 7 8", "discard")),
        (2, "3 12 19 28", "20", "stock", ("missed_card", "next across_ten", "19 20", "discard")),
        (1, "3 4 12", "C", "discard", ("good", "previous chameleon", "C 3 4", None)),
        (3, "4 5 6 8 9 10 20", "7", "discard", ("good", "between", "4 5 6 7 8 9 10", None)),
        (2, "2 9 10 11", "21", "discard", ("useless_card", "next", "9 10 11 21", "stock")),
        (1, "6 7 12", "C", "discard", ("useless_card", "chameleon", "6 7 C", "stock")),
        (1, "3 4 7", "14", "discard", ("useless_card", "", "14", "stock")),
        (1, "2 6 13", "8", "discard", ("good", "", "6 8", None)),
        # Two apart is too far to blame a child for.
        (1, "2 6 13", "8", "stock", None),
        # Starting another run is tactics.
        (1, "3 4 9", "11", "discard", None),
        (2, "3 4 5 20", "21", "discard", None),
        # A hand that is whole still has to draw.
        (1, "3 4 5", "14", "discard", None),
    ],
)
def test_a_draw(level, hand, face_up, pile, lesson):
    assert told(judge_draw(g.LEVELS[level], cards(hand), face_up, pile)) == lesson


@pytest.mark.parametrize(
    ("hand", "drawn", "card", "won", "lesson"),
    [
        ("2 6 7 13", "7", "13", False, ("good", "next", "6 7", None)),
        ("2 6 7 13", "7", "7", False, ("broke_run", "next", "6 7", "13")),
        ("2 6 7 13", "2", "6", False, ("broke_run", "previous", "6 7", "2")),
        ("2 6 7 13", "2", "13", False, None),
        ("2 3 9 10", "10", "10", False, None),
        ("6 7 8 13", "7", "13", True, ("good", "between", "6 7 8", None)),
        ("6 7 8 13", "7", "8", False, ("missed_win", "next", "6 7 8", "13")),
        # The run that is shown does without the card that should have gone.
        ("3 4 5 C", "C", "3", False, ("missed_win", "previous", "3 4 5", "C")),
        # Throwing 15 would cost nothing either, but 5 is the odd one out.
        ("5 12 14 15", "15", "14", False, ("broke_run", "previous", "14 15", "5")),
        # The right card, with no call of Rami.
        ("6 7 8 13", "7", "13", False, ("missed_win", "between", "6 7 8", None)),
        ("6 7 8 13", "13", "13", False, ("missed_win", "", "6 7 8", None)),
    ],
)
def test_a_discard(hand, drawn, card, won, lesson):
    assert told(judge_discard(g.LEVELS[1], cards(hand), drawn, card, won)) == lesson


def test_a_hint_names_a_move_and_the_run_behind_it():
    level, run = g.LEVELS[1], cards("6 7 8")
    assert hint_for_draw(level, cards("6 8 13"), "7") == Hint("discard", None, run, ("between",))
    assert hint_for_draw(level, cards("6 8 13"), "1") == Hint("stock", None, ("6", "8"), ())
    assert hint_for_discard(level, cards("6 7 8 13"), "8") == Hint(None, "13", run, ("next",))


@cache
def distance(level, hand):
    return min(len(win.difference(hand)) for win in g.winning_hands(level))


def touches(card, hand):
    def numbers(card):
        return (1, 2) if card == "C" else (int(card),)

    return any(abs(a - b) == 1 for a in numbers(card) for held in hand for b in numbers(held))


def positions(number):
    """Every hand and further card of level 1. Of the others, a sample rich in runs."""
    level, random = g.LEVELS[number], Random(number)
    if number == 1:
        for hand in combinations(level.deck, 3):
            yield from ((hand, card) for card in level.deck if card not in hand)
        return
    wins = [g.in_order(win) for win in g.winning_hands(level)]
    for _ in range({2: 1500, 3: 200}[number]):
        chosen = random.sample(random.choice(wins), random.randint(0, level.hand_size))
        others = [card for card in level.deck if card not in chosen]
        chosen += random.sample(others, level.hand_size + 1 - len(chosen))
        random.shuffle(chosen)
        yield g.in_order(chosen[1:]), chosen[0]


@pytest.mark.parametrize("number", g.LEVELS)
def test_every_verdict_is_borne_out_by_brute_force(number):
    level, seen = g.LEVELS[number], set()
    for hand, card in positions(number):
        full = g.in_order((*hand, card))
        before, after = distance(level, hand), distance(level, full)
        took, left = (judge_draw(level, hand, card, pile) for pile in ("discard", "stock"))
        verdicts = (took and took.verdict, left and left.verdict)
        if after == before:
            may_blame = before and not touches(card, hand)
            assert verdicts in [(None, None), *[("useless_card", None)] * bool(may_blame)]
            if may_blame and number == 1:
                shares_a_run = any(card in w and w & set(hand) for w in g.winning_hands(level))
                assert bool(took) != shares_a_run
        elif after == 0:
            assert verdicts == ("good", "missed_win")
        elif not touches(card, hand):
            assert verdicts == ("good", None)
        else:
            # At level 3, the neighbour may be needed in the other run.
            assert verdicts in [("good", "missed_card"), *[("good", None)] * (number == 3)]
        seen.update(verdicts)

        for discard in full:
            kept = distance(level, g.without(full, discard))
            lesson = judge_discard(level, full, card, discard, won=kept == 0)
            if kept > after:
                assert lesson.verdict == ("broke_run" if after else "missed_win")
                assert distance(level, g.without(full, lesson.better)) == after
                assert discard in lesson.cards
                assert lesson.better not in lesson.cards
            else:
                assert (lesson and lesson.verdict) == (
                    "good" if after < before or not kept else None
                )
            assert not lesson or set(lesson.cards) <= set(full)
            seen.add(lesson and lesson.verdict)

        assert (hint_for_draw(level, hand, card).pile == "discard") == (after < before)
        assert distance(level, g.without(full, hint_for_discard(level, full, card).card)) == after
    assert seen == {None, "good", "missed_card", "broke_run", "useless_card", "missed_win"}


@pytest.mark.parametrize("number", g.LEVELS)
@pytest.mark.parametrize("player", [Baseline, BOTS["normal"]])
def test_sound_players_are_never_blamed(player, number):
    level, bot = g.LEVELS[number], player(0)

    def sight(hand, face_up):
        own = g.OwnView(0, hand, None, (), (), None)
        return Sight(own, g.TableView(level, g.Options(), (), 1, 1, face_up), ())

    for hand, card in positions(number):
        full = g.in_order((*hand, card))
        discard = bot.choose_discard(sight(full, None))
        won = bool(g.winning_layout(level, g.without(full, discard)))
        for lesson in (
            judge_draw(level, hand, card, bot.choose_pile(sight(hand, card))),
            judge_discard(level, full, card, discard, won),
        ):
            assert lesson is None or lesson.verdict == "good"
