from itertools import islice
from random import Random

import pytest

from benchmarks.arena.match import Match
from service.bots.distance import goal_of
from service.bots.hard import Hard
from service.bots.hard.endings import Ending
from service.bots.hard.judgement import Judgement
from service.bots.hard.memory import recall
from service.bots.masks import bit_of
from service.bots.normal import Normal
from service.game import Draw
from tests.bots.tables import TABLE_SIZES, Table, scripted


def test_it_keeps_back_a_card_that_the_next_player_is_collecting():
    table = scripted(2, ["4 5 20 21", "0 18 19 27"], "9", "30 22")
    table.turn("stock", "20")
    table.turn("discard", "0")
    table.play(Draw(0, "stock"))
    assert Hard(0).choose_discard(table.sight()) in {"4", "5", "30"}


@pytest.mark.parametrize(("buried", "dead", "live"), [("9 12", "10", "20"), ("19 22", "20", "10")])
def test_it_would_rather_break_the_pair_whose_neighbours_are_buried(buried, dead, live):
    below, above = buried.split()
    table = scripted(2, ["10 11 20 21", "0 4 27 31"], below, f"{above} 30 15")
    table.turn("stock", above)
    table.turn("stock", "30")
    table.play(Draw(0, "stock"))
    memory = recall(table.sight())
    worth = Judgement(memory).discards(memory.hand)
    assert worth[bit_of(dead)] > 2 * worth[bit_of(live)]


@pytest.mark.parametrize(("level", "players"), TABLE_SIZES)
def test_a_position_in_thought_follows_the_rules(level, players):
    table, random = Table(level, players, declare="manual"), Random(0)
    position = table.position()
    for _ in range(150):
        table.play(move := table.random_move(random))
        drawing = isinstance(move, Draw)
        position = position.draw(move.pile) if drawing else position.discard(bit_of(move.card))
        assert position == table.position()
    assert table.game.stocks_made > 1


def open_endings():
    """Two-player tables at the start of each turn after the turn-over."""
    for seed in range(1000):
        table = Table(1, 2, seed)
        while not table.game.result and table.game.turn.number < 50:
            if table.game.stocks_made > 1:
                yield table
            table.play(table.choice_of(Normal(seed)))
            table.play(table.choice_of(Normal(seed)))


def beats_every_defence(goal, position, turns):
    """Try everything, with no short cut, against the seat that has just moved."""
    if not goal.nearest(position.hands[1]).missing:
        return True
    replies = map(position.after, position.moves())
    return turns > 0 and all(
        goal.nearest(reply.hands[1]).missing
        and any(beats_every_defence(goal, reply.after(move), turns - 1) for move in reply.moves())
        for reply in replies
    )


def test_it_finds_the_forced_wins_that_trying_everything_finds():
    found = 0
    for table in islice(open_endings(), 60):
        goal, position = goal_of(table.game.level), table.position()
        if position.wins_now(goal):
            continue
        moves = list(position.moves())
        forcing = [move for move in moves if beats_every_defence(goal, position.after(move), 2)]
        if forcing:
            found += 1
            assert Ending(goal).winning_move(position, moves) in forcing
            bot = Hard(0)
            pile = bot.choose_pile(table.sight())
            assert pile in {move.pile for move in forcing}
    assert found


def test_a_win_that_it_has_proved_holds_against_every_defence():
    proved = 0
    for table in islice(open_endings(), 60):
        goal, position = goal_of(table.game.level), table.position()
        if move := Ending(goal).winning_move(position, list(position.moves())):
            proved += 1
            assert beats_every_defence(goal, position.after(move), 3)
    assert proved


def test_it_wins_clearly_more_rounds_than_normal():
    results = [outcome.result for outcome in Match("hard", "normal", 2, 2).play(100, seed=0)]
    assert results.count("won") > 1.5 * results.count("lost")


def test_two_hard_bots_do_not_block_each_other_for_ever():
    results = [outcome.result for outcome in Match("hard", "hard", 1, 2).play(15, seed=0)]
    assert "stalemate" not in results
