import pytest

from benchmarks.arena.baseline import Baseline
from service.bots.easy import Easy
from service.bots.normal import Normal
from service.game import Draw
from tests.bots.tables import scripted, unruly_games


@pytest.mark.parametrize("level", [1, 2, 3])
def test_normal_makes_the_same_moves_as_the_baseline(level):
    for seed, table in enumerate(unruly_games(level, 2, "keep_order", games=3)):
        assert table.choice_of(Normal(seed)) == table.choice_of(Baseline(seed))


def test_easy_sometimes_overlooks_a_face_up_card_that_helps():
    sight = scripted(2, ["4 5 20 30", "0 9 12 25"], "6").sight()
    assert {Easy(seed).choose_pile(sight) for seed in range(20)} == {"stock", "discard"}


def test_easy_never_takes_a_card_that_is_no_use():
    sight = scripted(2, ["4 5 20 30", "0 9 12 25"], "14").sight()
    assert {Easy(seed).choose_pile(sight) for seed in range(20)} == {"stock"}


def test_easy_discards_any_card_outside_its_best_run():
    table = scripted(2, ["4 5 20 30", "0 9 12 25"], "6")
    table.play(Draw(0, "discard"))
    assert {Easy(seed).choose_discard(table.sight()) for seed in range(20)} == {"20", "30"}
