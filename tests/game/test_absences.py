import pytest

from service import game as g
from service.times import to_timestamp
from tests.game.tables import DAY, SECOND, START, Table, cards, deal, types

THREE = deal("1 5 9", "2 6 10", "3 7 11", face_up="15", stock="4 8 12 13 14 C")
TWO = deal("1 5 9", "2 6 10")


def test_the_first_turn_of_each_round_has_five_seconds_more():
    table = Table.dealt(deal("1 5 9", "6 7 8"), turn_seconds=30, points_to_win=2)
    assert table.game.turn.deadline == to_timestamp(START + 35 * SECOND)
    table.now += 7 * SECOND
    table.pass_turns()
    assert g.expires_at(table.game) == table.now + 30 * SECOND
    table.pass_turns()
    assert g.expires_at(table.game) == table.now + 35 * SECOND


def test_one_clock_covers_the_draw_and_the_discard():
    table = Table.dealt(TWO)
    deadline = g.expires_at(table.game)
    table.now += 20 * SECOND
    table.draw()
    assert g.expires_at(table.game) == deadline


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (lambda: Table.dealt(), 65 * SECOND),
        (lambda: Table.dealt(turn_seconds=0), 30 * DAY),
        (lambda: Table.waiting(), DAY),
    ],
    ids=["timed", "untimed", "waiting"],
)
def test_time_never_runs_out_early(make, limit):
    table = make()
    with pytest.raises(g.NotDue):
        g.decide(table.game, g.Expire(), START + limit - 1)
    assert g.decide(table.game, g.Expire(), START + limit)


def test_a_late_move_counts_until_the_timeout_is_in_the_log():
    table = Table.dealt(TWO)
    table.now += DAY
    assert types(table.pass_turns()) == ["discarded"]


def test_the_log_keeps_its_time_when_a_clock_is_behind():
    table = Table.dealt(TWO)
    table.now -= 3 * SECOND
    table.pass_turns()
    assert {at for _, at in table.log} == {START}


def test_a_timeout_draws_from_the_stock_and_discards_that_card():
    table = Table.dealt(THREE)
    timed_out, drew, discarded = table.time_out()
    assert (timed_out, drew, discarded.card) == (g.TimedOut(0), g.Drew(0, "stock", "4"), "4")
    assert table.seat == 1


def test_a_timeout_after_the_draw_discards_the_card_drawn():
    table = Table.dealt(THREE)
    table.draw("discard")
    assert types(table.time_out()) == ["timed_out", "discarded"]
    assert table.hand(0) == cards("1 5 9")


def test_a_timeout_can_turn_the_pile_over():
    table = Table.dealt(THREE)
    table.pass_turns(5)
    assert types(table.time_out()) == ["timed_out", "drew", "reshuffled", "discarded"]


def test_a_timeout_never_calls_rami():
    table = Table.dealt(deal("4 5 6", "1 8 12"))
    assert types(table.time_out()) == ["timed_out", "drew", "discarded"]


def test_a_third_timeout_in_a_row_forfeits_with_no_neutral_move():
    table = Table.dealt(TWO)
    for _ in range(2):
        table.time_out()
        table.pass_turns()
    assert table.time_out() == [
        g.TimedOut(0),
        g.Forfeited(0, "timeouts", cards("1 5 9"), next=None),
        g.Ended(1, "forfeit"),
    ]


def test_a_finished_turn_starts_the_count_of_timeouts_again():
    table = Table.dealt(TWO)
    for _ in range(3):
        table.time_out()
        table.pass_turns()
        table.time_out()
        table.pass_turns(3)
    assert table.game.seats_in == [0, 1]


def test_drawing_without_discarding_does_not_start_the_count_again():
    table = Table.dealt(TWO)
    for _ in range(2):
        table.draw()
        table.time_out()
        table.pass_turns()
    table.draw()
    assert types(table.time_out()) == ["timed_out", "discarded", "forfeited", "ended"]


def test_thirty_idle_days_forfeit_an_untimed_seat():
    table = Table.dealt(TWO, turn_seconds=0)
    assert table.game.turn.deadline is None
    assert types(table.time_out()) == ["timed_out", "forfeited", "ended"]
    assert table.game.result == g.Ended(1, "forfeit")


@pytest.mark.parametrize("reason", ["resigned", "removed"])
def test_a_forfeit_discards_the_card_drawn_and_puts_the_hand_under_the_stock(reason):
    table = Table.dealt(THREE)
    table.draw()
    discarded, forfeited = table.do(g.Forfeit(0, reason))
    assert (discarded.card, forfeited.reason, forfeited.next.seat) == ("4", reason, 1)
    assert table.game.round.stock == cards("8 12 13 14 C 1 5 9")
    assert table.hand(0) == ()


def test_a_forfeit_out_of_turn_leaves_the_turn_and_its_clock_alone():
    table = Table.dealt(THREE)
    table.draw()
    turn = table.game.turn
    table.now += SECOND
    assert table.do(g.Forfeit(1)) == [g.Forfeited(1, "resigned", cards("2 6 10"), next=None)]
    assert table.game.turn == turn


def test_a_seat_that_is_out_is_skipped_and_can_do_nothing():
    table = Table.dealt(THREE)
    table.do(g.Forfeit(1))
    table.pass_turns()
    assert table.seat == 2
    for command in (g.Forfeit(1), g.Draw(1, "stock")):
        with pytest.raises(g.NotSeated):
            table.do(command)


@pytest.mark.parametrize("bots", [0, 1])
def test_the_last_seat_in_wins_by_forfeit_even_if_it_is_a_bot(bots):
    table = Table.dealt(THREE, bots=bots)
    table.do(g.Forfeit(1))
    assert table.do(g.Forfeit(0))[-1] == g.Ended(2, "forfeit")


def test_a_game_is_abandoned_when_the_last_human_leaves_several_bots():
    assert Table.dealt(THREE, bots=2).do(g.Forfeit(0))[-1] == g.Ended(None, "abandoned")


@pytest.mark.parametrize("players", [2, 3])
def test_a_game_is_abandoned_when_everybody_keeps_timing_out(players):
    table = Table.dealt(players=players)
    for _ in range(2 * players):
        table.time_out()
    assert table.time_out()[-1] == g.Ended(None, "abandoned")


def test_resigning_against_an_absent_player_is_still_a_loss():
    table = Table.dealt(TWO)
    table.time_out()
    assert table.do(g.Forfeit(1))[-1] == g.Ended(0, "forfeit")


def test_a_table_that_has_waited_a_day_is_abandoned():
    table = Table.waiting(players=3)
    table.now += DAY // 2
    table.do(g.Join("lea"))
    assert table.time_out() == [g.Ended(None, "abandoned")]
    assert table.now == START + DAY


@pytest.mark.parametrize("make", [Table.waiting, Table.dealt])
def test_a_game_can_be_cancelled_at_any_time(make):
    assert make().do(g.Cancel()) == [g.Ended(None, "cancelled")]
