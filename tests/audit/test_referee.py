"""A dishonest server: each log here is chained and signed again with the real keys."""

import pytest

from service import game as g
from service.times import to_timestamp
from tests.audit.exports import audit_of, export_of, fixture, remade
from tests.game.tables import SECOND, START, Table, deal, seed_of, types


def honest_game():
    table = Table.dealt(
        deal("4 5 9", "1 7 12", "2 8 14", face_up="15", stock="13 11 10 3 C 6"), points_to_win=2
    )
    table.pass_turns()
    table.time_out()
    table.pass_turns(4)
    table.draw("discard")
    table.discard("9")
    table.draw()
    table.do(g.Forfeit(1))
    table.do(g.Forfeit(2))
    return table


def test_the_game_that_these_tests_corrupt_is_sound():
    table = honest_game()
    assert dict(enumerate(types(table.events), start=1)) == {
        **{1: "created", 2: "joined", 3: "joined", 4: "joined", 5: "dealt"},
        **{6: "drew", 7: "discarded", 8: "timed_out", 9: "drew", 10: "discarded"},
        **{11: "drew", 12: "discarded", 13: "drew", 14: "discarded", 15: "drew", 16: "discarded"},
        **{17: "drew", 18: "reshuffled", 19: "discarded", 20: "drew", 21: "discarded", 22: "rami"},
        **{23: "dealt", 24: "drew", 25: "discarded", 26: "forfeited", 27: "forfeited", 28: "ended"},
    }
    assert audit_of(remade(export_of(table))).finding is None


@pytest.mark.parametrize(
    ("name", "change"), [("cancelled", {"rules_version": 0}), ("blind-deal", {"rules_version": 1})]
)
def test_a_game_is_refereed_under_the_version_that_it_names(name, change):
    export = fixture(name)
    export["events"][0]["data"].update(change)
    assert audit_of(remade(export)).finding.version == 1


def assert_caught(export, version, reason):
    audit = audit_of(remade(export))
    assert audit.origin_verified
    assert (audit.finding.check, audit.finding.version) == ("rules", version)
    assert reason in audit.finding.reason


def next_turn(seat, seconds):
    return {"next": {"seat": seat, "deadline": to_timestamp(START + seconds * SECOND)}}


@pytest.mark.parametrize(
    ("version", "change", "reason"),
    [
        (1, {"players": 4}, "Level 1 is for 2 to 3 players"),
        (1, {"scripted": False}, "`scripted` is false, and should be true"),
        (3, {"player_id": "p0"}, "takes a second seat"),
        (3, {"seat": 0}, "Seat 0 is not open."),
        (3, {"player_id": "", "difficulty": "easy"}, "`player_id`"),
        (5, {"face_up": "6"}, "not the deal that the script gives"),
        (5, {"leader": 1}, "The wrong seat leads"),
        (5, next_turn(0, 60), "deadline is not what the game's clock gives"),
        (6, {"seat": 1}, "Seat 1 plays, but it is seat 0's turn"),
        (6, {"card": "6"}, "not the top card"),
        (7, {"card": "7"}, "It discards 7, and holds 4 5 9 13"),
        (7, next_turn(2, 60), "passes to the wrong seat"),
        (7, next_turn(1, 59), "deadline"),
        (7, {"next": None}, "Play stops, although the round is not over"),
        (8, {"seat": 2}, "names the wrong seat"),
        (9, {"pile": "discard", "card": "13"}, '`pile` is "discard"'),
        (10, {"card": "7"}, "must discard the card that it drew"),
        (18, {"stock": ["13", "15", "11", "10", "3", "C"]}, "The new stock is not"),
        (20, {"card": "C"}, "not the top card"),
        (21, next_turn(1, 120), "Play goes on, although the round is over"),
        (22, {"seat": 1}, "names the wrong seat"),
        (22, {"runs": [["5", "6", "7"]]}, "not those of the seat's hand"),
        (23, {"stock": []}, "not the deal that the seed gives"),
        (25, {"card": "no card"}, "must discard the card that it drew"),
        (26, {"cards": []}, "not the seat's hand"),
        (27, {"reason": "timeouts"}, "Nothing in the play leads to a forfeit"),
        (27, {"seat": 1}, "Seat 1 is out of this game."),
        (28, {"winner": 2}, "The winner is not"),
        (28, {"reason": "points"}, "did not end for this reason"),
    ],
)
def test_an_event_that_the_rules_do_not_give_is_named(version, change, reason):
    export = export_of(honest_game())
    export["events"][version - 1]["data"].update(change)
    assert_caught(export, version, reason)


@pytest.mark.parametrize(
    ("dropped", "version", "reason"),
    [
        ([1], 1, "does not start with"),
        ([4], 4, "Nothing in the play leads to a deal"),
        ([6], 6, "Seat 0 discards without having drawn"),
        ([11, 12], 11, "Seat 0 plays, but it is seat 2's turn"),
        ([18], 18, "call for the discard pile being turned over here, not a discard"),
        ([22], 22, "call for a call of Rami here, not a deal"),
        (range(23, 28), 23, "call for a deal here, not the end of the game"),
        ([25], 25, "call for a discard here, not a forfeit"),
        ([27], 27, "Nothing in the play leads to the end of the game"),
    ],
)
def test_a_step_left_out_is_named(dropped, version, reason):
    export = export_of(honest_game())
    export["events"] = [event for event in export["events"] if event["version"] not in dropped]
    assert_caught(export, version, reason)


@pytest.mark.parametrize(
    ("version", "reason"),
    [(6, "draws twice"), (22, "call for a deal here"), (28, "goes on after the game has ended")],
)
def test_a_step_taken_twice_is_named(version, reason):
    export = export_of(honest_game())
    export["events"].insert(version, export["events"][version - 1])
    assert_caught(export, version + 1, reason)


@pytest.mark.parametrize(
    ("versions", "at", "reason"),
    [
        ([8, 9, 10], 60 * SECOND - 1, "Time has not run out"),
        ([10], 60 * SECOND + 1, "belongs to a move made at"),
        ([11], 60 * SECOND - 1, "The time goes back"),
    ],
)
def test_a_clock_that_cheats_is_named(versions, at, reason):
    export = export_of(honest_game())
    for version in versions:
        export["events"][version - 1]["at"] = to_timestamp(START + at)
    assert_caught(export, versions[0], reason)


def test_a_false_rami_is_named():
    export = export_of(honest_game())
    export["events"][20]["data"]["card"] = "6"
    assert_caught(export, 22, "Seat 0 calls Rami without a winning hand. It holds 4 5 9.")


def test_a_stacked_deck_fails_even_when_every_move_follows_from_it():
    stacked = Table.dealt(deal("4 5 6", "1 8 12"))
    stacked.pass_turns()
    export = export_of(stacked)
    export["events"][0]["data"].update(scripted=False, deals=None)
    assert_caught(export, 4, "The deck is stacked")


def test_a_turn_over_shuffled_with_other_randomness_fails():
    table = Table.dealt(turn_over="shuffle", declare="manual")
    table.pass_turns(9)
    table.do(g.Cancel())
    export = export_of(table)
    turned = next(event for event in export["events"] if event["type"] == "reshuffled")
    turned["data"]["stock"] = list(seed_of("another").shuffle(turned["data"]["stock"], 2))
    assert_caught(export, turned["version"], "The new stock is not")


def test_a_table_cannot_be_abandoned_before_its_day_is_up():
    table = Table.waiting()
    table.do(g.Cancel())
    export = export_of(table)
    export["events"][1]["data"]["reason"] = "abandoned"
    assert_caught(export, 2, "Time has not run out")
