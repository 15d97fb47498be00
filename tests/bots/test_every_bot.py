from itertools import islice

import pytest

from service.bots import BOTS
from service.game import CallRami, Draw, decide
from tests.bots.tables import TABLE_SIZES, Table, scripted, unruly_games

every_bot = pytest.mark.parametrize("difficulty", BOTS)


@every_bot
@pytest.mark.parametrize("turn_over", ["keep_order", "shuffle"])
@pytest.mark.parametrize(("level", "players"), TABLE_SIZES)
def test_a_bot_moves_legally_whatever_has_happened(difficulty, level, players, turn_over):
    for table in islice(unruly_games(level, players, turn_over, games=2), 0, None, 7):
        assert decide(table.game, table.choice_of(BOTS[difficulty](0)), now=0)


@every_bot
@pytest.mark.parametrize("level", [1, 2, 3])
def test_bots_finish_a_game_and_play_it_the_same_way_from_the_same_seed(difficulty, level):
    def finished_game():
        table = Table(level, 2, seed=3)
        while not table.game.result:
            bot = BOTS[difficulty](table.game.seed.for_bot(table.game.version))
            table.play(table.choice_of(bot))
            table.play(table.choice_of(bot))
        return table

    first, second = finished_game(), finished_game()
    assert first.game.result.reason == "points"
    assert first.commands == second.commands


@every_bot
@pytest.mark.parametrize("declare", ["auto", "manual"])
def test_a_bot_never_throws_a_win_away(difficulty, declare):
    table = scripted(3, ["C 3 4 10 11 12 20", "0 1 2 5 6 7 30"], "25", "13", declare=declare)
    table.play(Draw(0, "stock"))
    for seed in range(10):
        assert BOTS[difficulty](seed).choose_discard(table.sight()) == "20"


@every_bot
def test_a_bot_dealt_a_winning_hand_wins_on_its_first_turn(difficulty):
    table, bot = scripted(1, ["4 5 6", "1 9 12"], "15"), BOTS[difficulty](0)
    table.play(table.choice_of(bot))
    table.play(CallRami(0, bot.choose_discard(table.sight())))
    assert table.game.result.winner == 0
