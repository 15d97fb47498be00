import pytest
from msgspec.structs import replace

from service import game as g
from tests.game.tables import Table, cards, deal, types

GOOD = deal("1 5 9", "2 6 10")


def test_creation_commits_to_the_seed():
    table = Table.waiting()
    assert table.events[0].seed_commitment == table.game.seed.commitment


def test_the_cards_are_dealt_when_the_last_seat_is_taken():
    table = Table.waiting(players=3)
    assert table.do(g.Join("lea")) == [g.Joined(0, "lea", None)]
    assert table.do(g.Join(difficulty="easy", seat=2)) == [g.Joined(2, None, "easy")]
    assert table.game.status == "waiting"
    assert types(table.do(g.Join("tom"))) == ["joined", "dealt"]
    assert table.game.status == "playing"


def test_joining_twice_takes_one_seat():
    table = Table.waiting()
    table.do(g.Join("lea"))
    assert table.do(g.Join("lea")) == []


def test_a_seat_that_was_left_can_be_taken_again():
    table = Table.waiting(players=3)
    table.do(g.Join("lea"))
    table.do(g.Join("tom"))
    assert table.do(g.Leave(0)) == [g.Left(0, "lea", None)]
    assert table.do(g.Join("zoe")) == [g.Joined(0, "zoe", None)]


def test_starting_fills_the_open_seats_with_bots():
    table = Table.waiting(players=3)
    table.do(g.Join("lea"))
    assert types(table.do(g.Start("easy"))) == ["joined", "joined", "dealt"]
    assert [seat.difficulty for seat in table.game.seats] == [None, "easy", "easy"]


def test_coming_and_going_cannot_grow_a_log_for_ever():
    table = Table.waiting()
    for _ in range(250):
        table.do(g.Join("lea"))
        table.do(g.Leave(0))
    with pytest.raises(g.TableFull):
        table.do(g.Join("lea"))
    assert types(table.do(g.Start()))[-1] == "dealt"


@pytest.mark.parametrize(
    ("make", "command", "refusal"),
    [
        (Table, g.Join("lea"), g.NotStarted),
        (Table.waiting, g.Create("again", 1), g.AlreadyStarted),
        (Table.waiting, g.Draw(0, "stock"), g.NotStarted),
        (Table.waiting, g.Forfeit(0), g.NotStarted),
        (Table.waiting, g.Leave(0), g.NotSeated),
        (Table.waiting, g.Join("lea", seat=2), g.TableFull),
        (Table.waiting, g.Join("lea", "easy"), g.InvalidSetup),
        (Table.waiting, g.Join(), g.InvalidSetup),
        (Table.dealt, g.Join("late"), g.TableFull),
        (Table.dealt, g.Leave(0), g.AlreadyStarted),
        (Table.dealt, g.Start(), g.AlreadyStarted),
    ],
)
def test_seating_out_of_place_is_refused(make, command, refusal):
    with pytest.raises(refusal):
        make().do(command)


@pytest.mark.parametrize(
    ("setup", "field"),
    [
        ({"level": 4}, "level"),
        ({"players": 1}, "players"),
        ({"level": 1, "players": 4}, "players"),
        ({"level": 2, "players": 5}, "players"),
        ({"level": 3, "players": 4}, "players"),
        ({"leader": 2}, "leader"),
        ({"points_to_win": 0}, "options.points_to_win"),
        ({"points_to_win": 21}, "options.points_to_win"),
        ({"turn_seconds": -1}, "options.turn_seconds"),
        ({"turn_seconds": 86_401}, "options.turn_seconds"),
        ({"visibility": "public", "turn_seconds": 14}, "options.turn_seconds"),
        ({"visibility": "public", "turn_seconds": 301}, "options.turn_seconds"),
        ({"bot_delay_ms": 5001}, "options.bot_delay_ms"),
    ],
)
def test_an_impossible_table_is_refused_by_field(setup, field):
    with pytest.raises(g.InvalidSetup) as refusal:
        Table.waiting(**setup)
    assert refusal.value.field == field


@pytest.mark.parametrize(
    ("deals", "message"),
    [
        ([replace(GOOD, hands=(cards("1 5"), cards("2 6 10 9")))], "needs 2 hands of 3 cards"),
        ([GOOD, replace(GOOD, face_up="16")], "Deal 2 holds cards that level 1 does not have: 16"),
        ([replace(GOOD, face_up="5")], "more than once: 5"),
        ([replace(GOOD, stock=GOOD.stock[:-1])], "lacks these cards: C"),
        ([GOOD] * 51, "at most 50"),
    ],
)
def test_an_impossible_deal_is_refused_with_its_fault(deals, message):
    with pytest.raises(g.InvalidSetup, match=message):
        Table.waiting(*deals)


def test_a_scripted_game_says_so_and_cannot_be_public():
    assert Table.waiting(GOOD).events[0].scripted
    assert not Table.waiting().events[0].scripted
    with pytest.raises(g.InvalidSetup, match="cannot be public"):
        Table.waiting(GOOD, visibility="public")
