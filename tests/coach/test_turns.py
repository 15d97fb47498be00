"""A log, walked as turns."""

from service import game as g
from service.coach.turns import turns_of
from service.eventsourcing.chain import Entry
from tests.game.tables import SECOND, Table, deal

DEAL = deal("4 6 9", "1 12 15", face_up="5", stock="10 13")


def turns(table, seat=None):
    entries = (Entry(n, at, event, "") for n, (event, at) in enumerate(table.log, start=1))
    return list(turns_of(entries, None if seat is None else [seat]))


def verdicts(turn):
    return [made and made.lesson and made.lesson.verdict for made in (turn.draw, turn.discard)]


def test_a_turn_holds_what_was_seen_done_and_judged():
    table = Table.dealt(DEAL)
    table.now += 2 * SECOND
    table.draw("discard")
    table.now += SECOND
    table.discard("9")
    [turn] = turns(table)
    assert (turn.seat, turn.hand, turn.face_up) == (0, ("4", "6", "9"), "5")
    assert (turn.pile, turn.drawn, turn.discarded) == ("discard", "5", "9")
    assert (turn.draw.version, turn.discard.version, turn.duration) == (5, 6, 3 * SECOND)
    assert (verdicts(turn), turn.skills, turn.won_round) == (["good", "good"], ["between"], True)


def test_one_seat_can_be_asked_for_and_its_open_turn_is_given():
    table = Table.dealt(DEAL)
    table.pass_turns(2)
    table.draw()
    assert [turn.seat for turn in turns(table)] == [0, 1, 0]
    assert [turn.discarded for turn in turns(table, seat=0)] == ["10", None]


def test_a_whole_hand_that_is_not_called_is_a_missed_win():
    table = Table.dealt(DEAL, declare="manual")
    table.draw("discard")
    table.discard("9")
    assert verdicts(turns(table)[0]) == ["good", "missed_win"]


def test_the_moves_of_a_timeout_are_not_judged():
    table = Table.dealt(DEAL)
    table.time_out()
    table.draw()
    table.time_out()
    first, second = turns(table)
    assert (first.timed_out, first.drawn, first.draw, first.discard) == (True, "10", None, None)
    assert (second.timed_out, second.discarded, second.discard) == (True, "13", None)
    assert second.draw


def test_the_discard_of_a_resignation_is_not_judged():
    table = Table.dealt(DEAL)
    table.draw("discard")
    table.do(g.Forfeit(0))
    assert verdicts(turns(table)[0]) == ["good", None]


def test_a_turn_goes_on_when_another_seat_resigns():
    table = Table.dealt(deal("4 6 9", "1 12 15", "2 8 14", face_up="5"))
    table.draw("discard")
    table.do(g.Forfeit(2))
    table.discard("4")
    table.do(g.Forfeit(1))
    assert [verdicts(turn) for turn in turns(table)] == [["good", "missed_win"]]
